#include "kernels/twins/twin_find.h"

bool twin_find(const Problem *problem, Twin *twin) {
  (void)problem;
  *twin = (Twin){0};
  return false;
}
