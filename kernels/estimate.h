/* What a screen knows about one exact value. */
#ifndef ULPSCOPE_ESTIMATE_H
#define ULPSCOPE_ESTIMATE_H

#include "reference/portable.h"

typedef enum EstimateKind {
  ESTIMATE_UNKNOWN, /* ask MPFR */
  ESTIMATE_FINITE,
  ESTIMATE_INFINITE, /* with the sign of `high` */
  ESTIMATE_NAN,
  ESTIMATE_INTEGER, /* the output format is an integer, and `code` is the result */
  ESTIMATE_UNSPECIFIED,
} EstimateKind;

/* A finite value lies within (high + low +- bound) * 2^scale. |low| is at most a few units in the
 * last place of `high`. A bound of 0 means exact, and an exact zero has its sign in `high`. A value
 * that is out of every format's reach is +-1 with a scale of +-FAR_SCALE. */
typedef struct Estimate {
  EstimateKind kind;
  int scale;
  int side; /* if not 0, the value is strictly above (1) or below (-1) `high`, and `low` is 0 */
  bool any_zero_sign;
  double high, low, bound;
  uint64_t code;
} Estimate;

enum { FAR_SCALE = 1 << 14 };

SHARED Estimate estimate_of_kind(EstimateKind kind) {
  Estimate estimate = {kind, 0, 0, false, 0, 0, 0, 0};
  return estimate;
}

SHARED Estimate estimate_finite(double high, double low, double bound) {
  Estimate estimate = {ESTIMATE_FINITE, 0, 0, false, high, low, bound, 0};
  return estimate;
}

#endif
