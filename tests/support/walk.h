/* A walk over the whole catalogue, for tests that hold every function to something. */
#ifndef ULPSCOPE_TEST_WALK_H
#define ULPSCOPE_TEST_WALK_H

#include "reference/problem.h"

/* Returns whether the problem passes. `label` names it. */
typedef bool ProblemCheck(const Problem *problem, const char *label, void *context);

/* Checks each output of each function that takes the dtype, with the rest of `spec` as given.
 * Returns how many failed. */
int walk_catalogue(const char *dtype, ProblemSpec spec, ProblemCheck *check, void *context);

#endif
