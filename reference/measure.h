/* The measure in MPFR arithmetic: the authority on every figure. Precision rises until the answer
 * is sure. Safe to call from any thread whose floating-point mode is the default. */
#ifndef ULPSCOPE_MEASURE_H
#define ULPSCOPE_MEASURE_H

#include "reference/problem.h"

/* Under flush to zero the closest candidate counts: one that is no special mismatch, then the
 * lowest rank, then the fewest steps, then the one with the fewest inputs zeroed. */
Point measure_point(const Problem *problem, const uint64_t *input, uint64_t got);

typedef enum LimitKind { LIMIT_ULP, LIMIT_STEPS, LIMIT_ABSOLUTE, LIMIT_RELATIVE } LimitKind;
enum { LIMIT_KINDS = LIMIT_RELATIVE + 1 };

/* A bound on one kind of error: a number, or a formula in the arguments. */
typedef struct Limit Limit;

Limit *limit_new(LimitKind kind, const char *text, int arity, GError **error);
void limit_free(Limit *limit);
const char *limit_text(const Limit *limit);
bool limit_is_constant(const Limit *limit);

/* A number that the limit is at least, throughout a box of codes; 0 if none is known. */
double limit_floor(const Limit *limit, const Problem *problem, const uint64_t *first,
                   const uint64_t *last);

/* Whether a measured point's unrounded error is surely at most the limit. */
bool measure_within(const Problem *problem, const Point *point, const Limit *limit);

/* The exact value as a decimal of about 25 digits. The caller frees it. */
char *measure_exact_text(const Problem *problem, const uint64_t *input);

#endif
