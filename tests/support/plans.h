/* Looks into plans for tests. */
#ifndef ULPSCOPE_TEST_PLANS_H
#define ULPSCOPE_TEST_PLANS_H

#include "harness/inputs/plan.h"
#include "reference/formats.h"
#include "tests/support/testing.h"

/* A catalogue function in dtypes such as "f32" or "f32>e4m3". The caller frees the problem. */
Problem *problem_named(const char *function, const char *dtypes);

/* Fails the test if there is no plan. The caller frees it. */
Plan *plan_for(const Problem *problem, Sampling sampling);

/* A range as a user writes it, for one argument. */
Range range_from(const Problem *problem, int argument, const char *text);

static inline const Run *plan_run(const Plan *plan, size_t index) {
  return &g_array_index(plan->runs, Run, index);
}

void plan_input(const Plan *plan, int arity, const Run *run, uint64_t index, uint64_t *input);

bool plan_contains(const Plan *plan, int arity, const uint64_t *input);

/* Every input of a small plan, sorted, as a GArray of uint64_t[MAX_ARGUMENTS] that the caller
 * owns. */
GArray *plan_inputs(const Plan *plan, int arity);

/* How many of such inputs equal the one before. */
size_t count_repeats(GArray *inputs);

/* Fails the test unless the plan keeps the promises of plan.h. Long runs are spot-checked. */
void assert_plan_sound(const Plan *plan, const Problem *problem, const Sampling *sampling);

#endif
