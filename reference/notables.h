/* The inputs at which implementations go wrong: a format's special values, and a function's poles,
 * zeros, domain ends and thresholds of overflow and underflow. */
#ifndef ULPSCOPE_NOTABLES_H
#define ULPSCOPE_NOTABLES_H

#include "reference/problem.h"

typedef struct Notable {
  uint64_t code;
  const char *label; /* static, such as "smallest normal" or "overflow threshold" */
  int offset;        /* 0, or -1 or 1 for a neighbour of the labelled value */
} Notable;

/* One argument's notable values with their neighbours: a GArray of Notable, sorted by code, each
 * code once. The caller owns it. */
GArray *notables_find(const Problem *problem, int argument);

#endif
