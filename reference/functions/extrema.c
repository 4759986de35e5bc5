/* Minima and maxima, which differ in what they do with NaN and with zeros of both signs. */
#include "reference/functions/function.h"

/* MPFR's own order puts -0 below +0 and prefers a number to NaN, as C's fminimum_num does. */
static int or_nan(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr y, int ternary) {
  if (!mpfr_unordered_p(x, y))
    return ternary;
  mpfr_set_nan(result);
  return 0;
}

static int minimum(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr y, mpfr_rnd_t rounding) {
  return or_nan(result, x, y, mpfr_min(result, x, y, rounding));
}

static int maximum(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr y, mpfr_rnd_t rounding) {
  return or_nan(result, x, y, mpfr_max(result, x, y, rounding));
}

static void leave_zeros_unordered(Enclosure *value, mpfr_srcptr const *x, int ternary) {
  enclosure_settle(value, ternary);
  value->any_zero_sign =
      mpfr_zero_p(x[0]) && mpfr_zero_p(x[1]) && mpfr_signbit(x[0]) != mpfr_signbit(x[1]);
}

static void enclose_fmin(Enclosure *value, mpfr_srcptr const *x) {
  leave_zeros_unordered(value, x, mpfr_min(value->low, x[0], x[1], MPFR_RNDN));
}

static void enclose_fmax(Enclosure *value, mpfr_srcptr const *x) {
  leave_zeros_unordered(value, x, mpfr_max(value->low, x[0], x[1], MPFR_RNDN));
}

static void enclose_min_nan(Enclosure *value, mpfr_srcptr const *x) {
  leave_zeros_unordered(value, x, minimum(value->low, x[0], x[1], MPFR_RNDN));
}

static void enclose_max_nan(Enclosure *value, mpfr_srcptr const *x) {
  leave_zeros_unordered(value, x, maximum(value->low, x[0], x[1], MPFR_RNDN));
}

#define PAIR .arguments = "xx", .standard = STANDARD_FLAGS
#define SMALLER_OR(tie) "fabs(x) < fabs(y) ? x : fabs(y) < fabs(x) ? y : " tie "(x, y)"
#define LARGER_OR(tie) "fabs(x) > fabs(y) ? x : fabs(y) > fabs(x) ? y : " tie "(x, y)"

const Function EXTREMUM_FUNCTIONS[] = {
    {.name = "fmin",
     .aliases = "min",
     PAIR,
     .enclose = enclose_fmin,
     .formula = "y < x || isnan(x) ? y : x"},
    {.name = "fmax",
     .aliases = "max",
     PAIR,
     .enclose = enclose_fmax,
     .formula = "y > x || isnan(x) ? y : x"},
    {.name = "min_nan",
     .aliases = "minimum",
     PAIR,
     .enclose = enclose_min_nan,
     .formula = "y < x || isnan(y) ? y : x"},
    {.name = "max_nan",
     .aliases = "maximum",
     PAIR,
     .enclose = enclose_max_nan,
     .formula = "y > x || isnan(y) ? y : x"},
    {.name = "fminimum", PAIR, .binary = minimum, .formula = "min_nan(x, y)"},
    {.name = "fmaximum", PAIR, .binary = maximum, .formula = "max_nan(x, y)"},
    {.name = "fminimum_num", PAIR, .binary = mpfr_min, .formula = "fmin(x, y)"},
    {.name = "fmaximum_num", PAIR, .binary = mpfr_max, .formula = "fmax(x, y)"},
    {.name = "fminimum_mag", PAIR, .formula = SMALLER_OR("fminimum")},
    {.name = "fmaximum_mag", PAIR, .formula = LARGER_OR("fmaximum")},
    {.name = "fminimum_mag_num", PAIR, .formula = SMALLER_OR("fminimum_num")},
    {.name = "fmaximum_mag_num", PAIR, .formula = LARGER_OR("fmaximum_num")},
    {.name = "minmag", .aliases = "fminmag", PAIR, .formula = SMALLER_OR("fmin")},
    {.name = "maxmag", .aliases = "fmaxmag", PAIR, .formula = LARGER_OR("fmax")},
    {.name = "clamp",
     .arguments = "xxx",
     .formula = "min_nan(max_nan(x, y), z)",
     .any_zero_sign = true},
    {0},
};
