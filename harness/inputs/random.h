/* The planner's random numbers: one seeded stream, the same on every machine. */
#ifndef ULPSCOPE_INPUTS_RANDOM_H
#define ULPSCOPE_INPUTS_RANDOM_H

#include "harness/inputs/domain.h"
#include "kernels/pattern.h"

typedef struct Random {
  uint64_t state;
} Random;

static inline Random random_from(uint64_t seed) { return (Random){scramble(seed)}; }

static inline uint64_t random_next(Random *random) {
  return scramble(random->state += 0x9e3779b97f4a7c15);
}

static inline uint64_t random_below(Random *random, uint64_t bound) {
  return multiply_high(random_next(random), bound);
}

/* Turns random bits into a number below a bound that is in its first sixteenth a quarter of the
 * time. */
static inline uint64_t leaning_early(uint64_t bits, uint64_t bound) {
  return multiply_high(multiply_high(bits, bits), bound);
}

static inline uint64_t random_early(Random *random, uint64_t bound) {
  return leaning_early(random_next(random), bound);
}

/* From `low` to `high`, both included. */
static inline int random_between(Random *random, int low, int high) {
  return low + (int)random_below(random, (uint64_t)high - (uint64_t)low + 1);
}

static inline uint64_t random_code(Random *random, Span span) {
  return span.first + random_below(random, span_size(span));
}

/* In [0, 1). */
static inline double random_fraction(Random *random) {
  return (double)(random_next(random) >> 11) * 0x1p-53;
}

#endif
