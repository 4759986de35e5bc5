/* Short ways for tests to state a problem and its values as text. */
#ifndef ULPSCOPE_MATHEMATICS_H
#define ULPSCOPE_MATHEMATICS_H

#include "reference/formats.h"
#include "reference/measure.h"

/* `dtypes` is as in "f32", "i8:f16" or "f32>e4m3". The caller frees the problem. */
Problem *problem_in(const char *dtypes, ProblemSpec spec, GError **error);

/* The same, but an error fails the test. */
Problem *valid_problem_in(const char *dtypes, ProblemSpec spec);

/* Measures a result at arguments that are split by spaces. */
Point point_at(const Problem *problem, const char *arguments, const char *got);

/* Asserts the expected value, which may also be "unspecified" or "undecided". A zero's sign counts
 * where it is specified, and "+-0" asserts that it is not. */
void assert_expects(const Problem *problem, const char *arguments, const char *expected);

typedef struct Example {
  const char *dtypes;
  ProblemSpec spec;
  const char *arguments, *expected;
} Example;

void assert_examples(const Example *examples, size_t count);

/* Any bit pattern or, as often, a number of ordinary size. */
uint64_t random_code(GRand *random, const Format *format);

#endif
