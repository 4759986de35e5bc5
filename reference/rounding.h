/* Rounds a real number, or a value infinitely close to one, to a format: once, with subnormals. */
#ifndef ULPSCOPE_ROUNDING_H
#define ULPSCOPE_ROUNDING_H

#include "reference/outcome.h"

#include <mpfr.h>

/* All that rounding needs to know of a finite value. */
typedef struct Digits {
  bool negative;
  long exponent;        /* floor(log2 |value|); far out of every format's range for a zero */
  uint64_t significand; /* the leading 64 bits, truncated */
  bool sticky;          /* whether anything was cut off */
} Digits;

/* The digits of `value` or, where `side` is negative or positive, of a number just below or above
 * it. An infinite value stands for a finite one beyond every format. Not for NaN. */
Digits digits_of(mpfr_srcptr value, int side);

/* The code that is expected for a finite value. Integer formats clamp. */
uint64_t digits_round(const Digits *digits, const Measure *measure);

/* Where a finite value lies for a floating-point format. */
Due digits_due(const Digits *digits, const Format *format);

/* log2 of the value's unit in the last place. */
long digits_ulp_exponent(const Digits *digits, const Format *format);

/* The rank of an error of this magnitude. */
Rank digits_rank(const Digits *error, long ulp_exponent);

#endif
