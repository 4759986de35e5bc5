/* The operations of IEEE 754 and their kin, on doubles. Each result is exact, or has a residual
 * that is accurate relative to itself. Common operands take a few instructions; balls serve the
 * rest. */
#ifndef ULPSCOPE_ARITHMETIC_H
#define ULPSCOPE_ARITHMETIC_H

#include "kernels/twins/ball.h"
#include "reference/format.h"

/* Far enough from underflow for a residual of 2^-106 and its bound. */
SHARED bool is_roomy(double x) { return fabs(x) > 0x1p-800 && is_finite(x); }

SHARED Estimate estimate_sum(double a, double b) {
  Pair sum = exact_sum(a, b);
  return is_finite(sum.low) ? estimate_finite(sum.high, sum.low, 0)
                            : ball_sum(ball_of(a), ball_of(b));
}

/* Terms that cancel give -0 when rounding down, so there the sum is made of their negatives. */
SHARED Estimate estimate_add(double a, double b, Rounding rounding) {
  bool down = rounding == ROUND_DOWN;
  return ball_negate_if(estimate_sum(down ? -a : a, down ? -b : b), down);
}

SHARED_APART Ball long_fma(double a, double b, double c, bool down) {
  Ball product = ball_product(ball_of(down ? -a : a), ball_of(b));
  return ball_negate_if(ball_sum(product, ball_of(down ? -c : c)), down);
}

SHARED Estimate estimate_fma(double a, double b, double c, Rounding rounding) {
  Pair product = exact_product(a, b);
  return product.low == 0 && is_roomy(product.high) ? estimate_add(product.high, c, rounding)
                                                    : long_fma(a, b, c, rounding == ROUND_DOWN);
}

SHARED Estimate estimate_product(double a, double b) {
  Pair product = exact_product(a, b);
  return is_roomy(product.high) ? estimate_finite(product.high, product.low, 0)
                                : ball_product(ball_of(a), ball_of(b));
}

SHARED Estimate estimate_quotient(double a, double b) {
  double quotient = a / b;
  if (!is_roomy(quotient) || !is_roomy(a))
    return ball_quotient(ball_of(a), ball_of(b));
  double low = fma(-quotient, b, a) / b;
  return estimate_finite(quotient, low, fabs(low) * 0x1p-52);
}

SHARED Estimate estimate_sqrt(double x) {
  if (x < 0)
    return ball_nan();
  if (!is_roomy(x))
    return ball_sqrt(ball_of(x));
  double root = sqrt(x);
  double low = fma(-root, root, x) / (2 * root);
  return estimate_finite(root, low, fabs(low) * 0x1p-51);
}

/* |x| = quotient * |y| + rest, with 0 <= rest < |y|. The quotient wraps. */
typedef struct Division {
  double rest;
  uint64_t quotient;
} Division;

/* For a finite x and a y that is neither 0 nor NaN; 48 bits of the quotient at a time. */
SHARED_APART Division long_division(double x, double y) {
  Division division = {fabs(x), 0};
  if (fabs(x) < fabs(y))
    return division;
  int unit = exponent_of(y);
  int left = exponent_of(x) - unit;
  double divisor = scaled(fabs(y), -unit);
  double inverse = 1 / divisor;
  double rest = scaled(fabs(x), -unit - left);
  do {
    int bits = left < 48 ? left : 48;
    rest *= power_of_two(bits);
    double digit = rint(rest * inverse);
    rest = fma(-digit, divisor, rest); /* a multiple of 2^-52 below the divisor, so exact */
    division.quotient = (division.quotient << bits) + (uint64_t)(int64_t)digit;
    left -= bits;
  } while (left > 0);
  division.quotient -= rest < 0;
  division.rest = scaled(rest < 0 ? rest + divisor : rest, unit);
  return division;
}

SHARED bool is_divisible(double x, double y) { return is_finite(x) && fabs(y) > 0; }

/* The same to the nearest quotient, ties to even, so the rest may be negative. */
SHARED Division nearest_division(double x, double y) {
  Division division = long_division(x, y);
  double beyond = fabs(y) - division.rest; /* exact wherever it is the smaller */
  if (beyond < division.rest || (beyond == division.rest && division.quotient % 2 == 1)) {
    division.rest = -beyond;
    division.quotient++;
  }
  return division;
}

SHARED Estimate estimate_remainder(double x, double y, bool nearest) {
  if (!is_divisible(x, y))
    return ball_nan();
  double rest = nearest ? nearest_division(x, y).rest : long_division(x, y).rest;
  return estimate_exactly(is_negative(x) ? -rest : rest);
}

/* The remainder with the sign of y. */
SHARED Estimate estimate_floored_modulo(double x, double y) {
  if (!is_divisible(x, y))
    return ball_nan();
  double rest = long_division(x, y).rest;
  if (rest == 0 || is_negative(x) == is_negative(y))
    return estimate_exactly(copysign(rest, y));
  return estimate_sum(copysign(rest, x), y);
}

/* floor(x / y); at infinities, as Python's //. */
SHARED_APART Estimate estimate_floored_quotient(double x, double y) {
  if (x == 0 || !is_divisible(x, y))
    return estimate_exactly(is_finite(x) || y == 0 ? x / y : NAN);
  if (fabs(x) < fabs(y))
    return estimate_exactly(is_negative(x) == is_negative(y) ? 0 : -1);
  int gap = exponent_of(x) - exponent_of(y);
  /* Out here the quotient is whole if it is exact, and otherwise its bound is above 1. */
  if (gap > 200)
    return estimate_quotient(x, y);
  double divisor = scaled(fabs(y), -exponent_of(y));
  double dividend = scaled(y < 0 ? -x : x, -exponent_of(y));
  double whole = floor(dividend / divisor);
  double rest = fma(-whole, divisor, dividend);
  double more = floor(rest / divisor);
  if (fabs(more) > 0x1p52)
    return estimate_finite(whole, more, fabs(more) * 0x1p-51);
  return estimate_sum(whole, more - (fma(-more, divisor, rest) < 0));
}

/* The nearest whole number, with ties in a direction: up for 1, down for -1. */
SHARED double round_with_ties(double x, double direction) {
  double nearest = rint(x);
  return fabs(x - nearest) == 0.5 ? copysign(x + direction / 2, x) : nearest;
}

SHARED double round_whole(double x, Rounding rounding) {
  switch (rounding) {
  case ROUND_NEAREST:
    return rint(x);
  case ROUND_AWAY:
    return round_with_ties(x, copysign(1.0, x));
  case ROUND_ZERO:
    return trunc(x);
  default:
    return rounding == ROUND_UP ? ceil(x) : floor(x);
  }
}

SHARED Estimate estimate_ldexp(double x, double count) {
  if (fabs(count) < 1 << 14 || !is_ordinary(x))
    return ball_shift(ball_of(x), is_ordinary(x) ? (int)count : 0);
  return count > 0 ? ball_huge(sign_of(x), 1 << 13) : ball_tiny(sign_of(x), -(1 << 13));
}

#endif
