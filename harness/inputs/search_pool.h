/* The inputs with the largest errors so far, kept spread over several places so that an early
 * leader does not crowd out a stretch whose errors are rarer but larger. */
#ifndef ULPSCOPE_SEARCH_POOL_H
#define ULPSCOPE_SEARCH_POOL_H

#include "harness/inputs/layout.h"

typedef struct Candidate {
  uint64_t input[MAX_ARGUMENTS];
  Rank rank;
  int levels[MAX_ARGUMENTS]; /* it was the worst in a window of 2^level codes a side */
  bool slow;                 /* MPFR judged each point of that window */
} Candidate;

/* Sorts a GArray of Candidate, worst error first, and keeps at most `size` of them: each input
 * once, and no more than `crowd` in one cell of the plot. */
void pool_select(GArray *pool, const Layout *layout, guint size, guint crowd);

#endif
