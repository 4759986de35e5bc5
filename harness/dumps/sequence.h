/* A plan's inputs in the order in which they are dumped, run after run, and the way back from an
 * input to its place. Any number of threads may use a sequence. The caller frees it. */
#ifndef ULPSCOPE_SEQUENCE_H
#define ULPSCOPE_SEQUENCE_H

#include "harness/inputs/plan.h"

typedef struct Sequence {
  Measure measure;
  Plan *plan;
  uint64_t *starts; /* each run's place */
} Sequence;

/* One input of a sequence. */
typedef struct Spot {
  size_t run;
  uint64_t index;
} Spot;

Sequence *sequence_new(const Problem *problem, const Sampling *sampling, GError **error);
void sequence_free(Sequence *sequence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sequence, sequence_free)

static inline const Run *sequence_run(const Sequence *sequence, size_t run) {
  return &g_array_index(sequence->plan->runs, Run, run);
}

static inline uint64_t sequence_place(const Sequence *sequence, Spot spot) {
  return sequence->starts[spot.run] + spot.index;
}

/* Fills MAX_ARGUMENTS codes. */
void sequence_input(const Sequence *sequence, Spot spot, uint64_t *input);

/* Writes `count` inputs of one run into a buffer for each argument. */
void sequence_generate(const Sequence *sequence, Spot from, uint32_t count, void *const *inputs);

/* Sets an array of Spot to those that hold an input. With several arguments, runs may overlap. */
void sequence_find(const Sequence *sequence, const uint64_t *input, GArray *spots);

/* Text that differs whenever the inputs or their order do. The caller frees it. */
char *sequence_digest(const Sequence *sequence);

#endif
