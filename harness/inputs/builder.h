/* Gathers runs into a plan. */
#ifndef ULPSCOPE_BUILDER_H
#define ULPSCOPE_BUILDER_H

#include "harness/inputs/layout.h"
#include "harness/inputs/random.h"

typedef struct Builder {
  const Layout *layout;
  Plan *plan;
  Random random;
} Builder;

Builder builder_start(const Layout *layout, uint64_t seed);

/* Adds a run, giving it its binade, cell and seed. Its first argument lies in one binade. */
void builder_add_run(Builder *builder, const Run *run);

/* Adds a listed run, and returns its rows for the caller to fill before anything else is added. */
uint64_t *builder_add_list(Builder *builder, const Box *box, guint count);

/* Lists one input, in the last run if it can go on there. */
void builder_add_input(Builder *builder, const uint64_t *input);

/* Lists, once each, those of a GArray of uint64_t[MAX_ARGUMENTS] that are in range and not
 * skipped. */
void builder_add_inputs(Builder *builder, const GArray *inputs);

/* Sorts the runs and hands over the plan. Its binades are those that hold a run, unless it was
 * given its binades beforehand. */
Plan *builder_finish(Builder *builder);

#endif
