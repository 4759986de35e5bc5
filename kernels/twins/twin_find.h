/* Picks a problem's twin. */
#ifndef ULPSCOPE_TWIN_FIND_H
#define ULPSCOPE_TWIN_FIND_H

#include "kernels/twins/twin.h"
#include "reference/problem.h"

/* False if the problem has none. A twin knows nothing of declarations or of flush to zero. */
bool twin_find(const Problem *problem, Twin *twin);

#endif
