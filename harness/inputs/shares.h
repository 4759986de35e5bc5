/* Divides a budget of points among the parts of a sample. */
#ifndef ULPSCOPE_SHARES_H
#define ULPSCOPE_SHARES_H

#include "harness/inputs/layout.h"

typedef struct Claim {
  double weight;
  uint64_t most; /* how many inputs it has */
  bool slow;     /* each point costs a call of MPFR */
  bool needed;   /* gets a point whatever its weight, if there are enough to go round */
  uint64_t count;
} Claim;

/* Sets each claim's count in proportion to its weight, up to its size, so that they use up what
 * the budget has left after `listed` points. Slow claims share a small allowance. */
void shares_divide(const Layout *layout, Claim *claims, size_t count, uint64_t listed);

#endif
