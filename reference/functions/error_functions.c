/* The error function and its relatives. MPFR lacks most of them and is slow in the tails of the
 * rest, so they are built here with bounded errors. */
#include "reference/functions/function.h"

/* Extra bits for the roundings within one evaluation. */
enum { GUARD = 24 };

/* exp(-x^2) is below MPFR's range from here on. */
enum { BEYOND_RANGE = 1 << 16 };

/* Where the continued fraction needs no more terms than the precision has bits. */
static bool in_tail(mpfr_srcptr x, const Enclosure *value) {
  double estimate = mpfr_get_d(x, MPFR_RNDZ);
  return 16 * estimate * estimate >= (double)enclosure_precision(value);
}

/* The convergents of a fraction with positive terms lie on alternate sides of its value, so the
 * last change bounds the error. This counts terms until that change is below 2^-bits of it. */
static unsigned long count_terms(mpfr_srcptr x, mpfr_prec_t bits) {
  long double u = 2 * fmin(mpfr_get_d(x, MPFR_RNDD), 1e100);
  long double goal = ldexpl(1, -(int)bits);
  long double ratio = u; /* of one denominator to the one before */
  long double change = 1;
  unsigned long terms = 0;
  while (change > goal) {
    long double part = 2 * (long double)++terms / ratio;
    ratio = u + part;
    change *= part / ratio;
  }
  return terms;
}

/* erfcx(x) = (2/sqrt(pi)) / (u + 2/(u + 4/(u + 6/(u + ...)))) with u = 2x. No step
 * magnifies the rounding errors of those before it. */
static void enclose_scaled_tail(Enclosure *value, mpfr_srcptr x) {
  mpfr_prec_t precision = enclosure_precision(value) + GUARD;
  MPFR_DECL_INIT(u, precision);
  MPFR_DECL_INIT(fraction, precision);
  mpfr_mul_2ui(u, x, 1, MPFR_RNDN);
  mpfr_set(fraction, u, MPFR_RNDN);
  for (unsigned long k = count_terms(x, enclosure_precision(value) + 5); k > 0; k--) {
    mpfr_ui_div(fraction, 2 * k, fraction, MPFR_RNDN);
    mpfr_add(fraction, fraction, u, MPFR_RNDN);
  }
  mpfr_const_pi(u, MPFR_RNDN);
  mpfr_sqrt(u, u, MPFR_RNDN);
  mpfr_mul(fraction, fraction, u, MPFR_RNDN);
  mpfr_ui_div(fraction, 2, fraction, MPFR_RNDN);
  enclosure_set_around(value, fraction);
  if (mpfr_zero_p(fraction))
    value->kind = ENCLOSURE_UNKNOWN; /* 2x overflowed */
}

/* factor * exp(sign * x^2) */
static void times_gaussian(Enclosure *value, const Enclosure *factor, mpfr_srcptr x, int sign) {
  MPFR_DECL_INIT(square, 2 * mpfr_get_prec(x));
  mpfr_sqr(square, x, MPFR_RNDN);
  mpfr_setsign(square, square, sign < 0, MPFR_RNDN);
  LOCAL_ENCLOSURE(gaussian, enclosure_precision(value) + 4);
  enclosure_settle(&gaussian, mpfr_exp(gaussian.low, square, MPFR_RNDN));
  enclosure_multiply(value, factor, &gaussian);
}

/* erfc(|x|) in the tail. */
static void enclose_tail(Enclosure *value, mpfr_srcptr x) {
  if (mpfr_cmpabs_ui(x, BEYOND_RANGE) > 0) {
    enclosure_set_beside(value, 0, 1);
    return;
  }
  MPFR_DECL_INIT(magnitude, mpfr_get_prec(x));
  mpfr_abs(magnitude, x, MPFR_RNDN);
  LOCAL_ENCLOSURE(scaled, enclosure_precision(value) + 4);
  enclose_scaled_tail(&scaled, magnitude);
  times_gaussian(value, &scaled, x, -1);
}

static void subtract_from(Enclosure *value, unsigned long whole, const Enclosure *part) {
  MPFR_DECL_INIT(minuend, 2);
  mpfr_set_ui(minuend, whole, MPFR_RNDN);
  Enclosure view = enclosure_view(minuend, minuend);
  enclosure_subtract(value, &view, part);
}

/* whole - erfc(|x|) in the tail. Since erfc(x) < 2^(-1.44 x^2), few of its bits count. */
static void enclose_below(Enclosure *value, unsigned long whole, mpfr_srcptr x) {
  double estimate = mpfr_get_d(x, MPFR_RNDZ);
  double bits = (double)enclosure_precision(value) - 1.44 * estimate * estimate;
  if (bits < 0) {
    enclosure_set_beside(value, (double)whole, -1);
    return;
  }
  LOCAL_ENCLOSURE(tail, (mpfr_prec_t)bits + 4);
  enclose_tail(&tail, x);
  subtract_from(value, whole, &tail);
}

static void enclose_erf(Enclosure *value, mpfr_srcptr const *x) {
  if (!mpfr_regular_p(x[0]) || !in_tail(x[0], value)) {
    enclosure_settle(value, mpfr_erf(value->low, x[0], MPFR_RNDN));
    return;
  }
  enclose_below(value, 1, x[0]);
  if (mpfr_signbit(x[0]))
    enclosure_negate(value);
}

static void enclose_erfc(Enclosure *value, mpfr_srcptr const *x) {
  if (!mpfr_regular_p(x[0])) {
    enclosure_settle(value, mpfr_erfc(value->low, x[0], MPFR_RNDN));
  } else if (!in_tail(x[0], value)) {
    double positive = fmax(mpfr_get_d(x[0], MPFR_RNDU), 0);
    mpfr_prec_t cancelled = (mpfr_prec_t)(1.5 * positive * positive) + 8;
    LOCAL_ENCLOSURE(complement, enclosure_precision(value) + cancelled);
    enclosure_settle(&complement, mpfr_erf(complement.low, x[0], MPFR_RNDN));
    subtract_from(value, 1, &complement);
  } else if (mpfr_signbit(x[0])) {
    enclose_below(value, 2, x[0]);
  } else {
    enclose_tail(value, x[0]);
  }
}

static void enclose_erfcx(Enclosure *value, mpfr_srcptr const *x) {
  if (!mpfr_regular_p(x[0])) {
    enclosure_set_double(value, exp(-mpfr_get_d(x[0], MPFR_RNDN))); /* which agrees there */
  } else if (mpfr_get_exp(x[0]) < -enclosure_precision(value)) {
    enclosure_set_beside(value, 1, -mpfr_sgn(x[0]));
  } else if (mpfr_cmp_si(x[0], -BEYOND_RANGE) < 0) {
    enclosure_set_beside(value, INFINITY, -1);
  } else if (mpfr_sgn(x[0]) > 0 && in_tail(x[0], value)) {
    enclose_scaled_tail(value, x[0]);
  } else {
    LOCAL_ENCLOSURE(plain, enclosure_precision(value) + 4);
    enclose_erfc(&plain, x);
    times_gaussian(value, &plain, x[0], 1);
  }
}

/* Newton's step from y toward a root, without its factor sqrt(pi)/2. */
typedef void NewtonStep(Enclosure *step, mpfr_srcptr y, mpfr_srcptr x);

/* For erf(y) = x: (x - erf(y)) exp(y^2). */
static void central_step(Enclosure *step, mpfr_srcptr y, mpfr_srcptr x) {
  LOCAL_ENCLOSURE(reached, enclosure_precision(step));
  LOCAL_ENCLOSURE(residual, enclosure_precision(step));
  Enclosure goal = enclosure_view(x, x);
  enclose_erf(&reached, &y);
  enclosure_subtract(&residual, &goal, &reached);
  times_gaussian(step, &residual, y, 1);
}

/* For erfc(y) = x: erfcx(y) - x exp(y^2). */
static void tail_step(Enclosure *step, mpfr_srcptr y, mpfr_srcptr x) {
  LOCAL_ENCLOSURE(reached, enclosure_precision(step));
  LOCAL_ENCLOSURE(wanted, enclosure_precision(step));
  Enclosure goal = enclosure_view(x, x);
  enclose_erfcx(&reached, &y);
  times_gaussian(&wanted, &goal, y, 1);
  enclosure_subtract(step, &reached, &wanted);
}

/* By the inverse function's Taylor series, the root is y + d plus
 * y d^2 + (1 + 4y^2) d^3 / 3 + (7y + 12y^3) d^4 / 6, where d is Newton's step. */
static void higher_terms(mpfr_ptr sum, mpfr_srcptr y, mpfr_srcptr d) {
  MPFR_DECL_INIT(square, mpfr_get_prec(sum));
  mpfr_sqr(square, y, MPFR_RNDN);
  mpfr_mul_2ui(square, square, 2, MPFR_RNDN);
  mpfr_mul_ui(sum, square, 3, MPFR_RNDN);
  mpfr_add_ui(sum, sum, 7, MPFR_RNDN);
  mpfr_mul(sum, sum, y, MPFR_RNDN);
  mpfr_mul(sum, sum, d, MPFR_RNDN);
  mpfr_div_2ui(sum, sum, 1, MPFR_RNDN);
  mpfr_add(sum, sum, square, MPFR_RNDN);
  mpfr_add_ui(sum, sum, 1, MPFR_RNDN);
  mpfr_div_ui(sum, sum, 3, MPFR_RNDN);
  mpfr_fma(sum, sum, d, y, MPFR_RNDN);
  mpfr_mul(sum, sum, d, MPFR_RNDN);
  mpfr_mul(sum, sum, d, MPFR_RNDN);
}

/* Improves y until it is sure, which from a guess good to binary64 seldom takes a second step. With
 * m = max(|y|, 1) and m |d| below 2^-10, the series' remainder is under 8 m^4 |d|^5. Its higher
 * terms' roundings, and their change across the step's enclosure, are far below that width. */
static void enclose_root(Enclosure *value, NewtonStep *find_step, mpfr_ptr y, mpfr_srcptr x) {
  enum { MOST_STEPS = 40, SMALL_STEP = -10 };
  mpfr_prec_t precision = mpfr_get_prec(y);
  LOCAL_ENCLOSURE(factor, precision - 4);
  LOCAL_ENCLOSURE(unscaled, precision);
  LOCAL_ENCLOSURE(step, precision);
  mpfr_const_pi(step.low, MPFR_RNDN);
  mpfr_div_2ui(step.low, step.low, 2, MPFR_RNDN);
  mpfr_sqrt(step.low, step.low, MPFR_RNDN);
  enclosure_set_around(&factor, step.low);
  MPFR_DECL_INIT(higher, precision);
  MPFR_DECL_INIT(radius, 32);
  for (int i = 0; i < MOST_STEPS; i++) {
    find_step(&unscaled, y, x);
    enclosure_multiply(&step, &unscaled, &factor);
    if (!mpfr_number_p(step.low) || !mpfr_number_p(step.high))
      break;
    higher_terms(higher, y, step.low);
    long size = MAX(mpfr_get_exp(y), 0);
    long reach = mpfr_get_exp(mpfr_cmpabs(step.low, step.high) > 0 ? step.low : step.high);
    long negligible = mpfr_get_exp(y) - enclosure_precision(value) - 8;
    if (size + reach <= SMALL_STEP && 3 + 4 * size + 5 * reach <= negligible) {
      Enclosure start = enclosure_view(y, y);
      Enclosure rest = enclosure_view(higher, higher);
      mpfr_sub(radius, step.high, step.low, MPFR_RNDU);
      enclosure_set_within(&step, &step, radius);
      enclosure_add(&unscaled, &step, &rest);
      enclosure_add(&step, &unscaled, &start);
      mpfr_set_ui_2exp(radius, 1, negligible, MPFR_RNDU);
      enclosure_set_within(value, &step, radius);
      return;
    }
    mpfr_add(higher, higher, step.low, MPFR_RNDN);
    mpfr_add(y, y, higher, MPFR_RNDN);
  }
  value->kind = ENCLOSURE_UNKNOWN;
}

/* erfcx(y) for y > 0. Where erfc underflows, this is the start of its asymptotic series. */
static double guess_scaled(double y) {
  if (y < 26)
    return erfc(y) * exp(y * y);
  double sum = 1;
  for (int k = 11; k > 0; k -= 2)
    sum = 1 - k * sum / (2 * y * y);
  return sum * M_2_SQRTPI / (2 * y);
}

/* A first guess at erfcinv(x), for x up to 1/2, by Newton's method on log erfc. The C library's
 * accuracy affects only the speed. */
static double guess_tail(mpfr_srcptr x) {
  long exponent = 0;
  double logarithm = log(mpfr_get_d_2exp(&exponent, x, MPFR_RNDN));
  logarithm += (double)exponent * M_LN2;
  double y = sqrt(-logarithm);
  for (int i = 0; i < 6; i++) {
    double scaled = guess_scaled(y);
    y += (log(scaled) - y * y - logarithm) * scaled / M_2_SQRTPI;
  }
  return y;
}

/* erfinv(x), given also `rest`, which is 1 - |x|. Whichever is at most 1/2 must be exact. */
static void enclose_inverse(Enclosure *value, mpfr_srcptr x, mpfr_srcptr rest) {
  MPFR_DECL_INIT(y, enclosure_precision(value) + GUARD);
  if (mpfr_nan_p(rest) || mpfr_sgn(rest) <= 0) {
    enclosure_set_double(value, mpfr_zero_p(rest) ? copysign(INFINITY, mpfr_sgn(x)) : NAN);
  } else if (mpfr_zero_p(x)) {
    enclosure_set_real(value, x);
  } else if (mpfr_get_exp(x) < mpfr_get_emin() / 4) {
    /* A step would underflow, and it is enough that the root lies between 0 and x. */
    enclosure_set_real(value, x);
    mpfr_set_zero(mpfr_signbit(x) ? value->high : value->low, 1);
    enclosure_finish(value, true, true);
  } else if (mpfr_cmp_d(rest, 0.5) < 0) {
    mpfr_set_d(y, guess_tail(rest), MPFR_RNDN);
    enclose_root(value, tail_step, y, rest);
    if (mpfr_signbit(x))
      enclosure_negate(value);
  } else {
    double goal = copysign(fmax(fabs(mpfr_get_d(x, MPFR_RNDN)), 1e-20), mpfr_sgn(x));
    double guess = goal / M_2_SQRTPI;
    for (int i = 0; i < 4; i++)
      guess += (goal - erf(guess)) * exp(guess * guess) / M_2_SQRTPI;
    mpfr_mul_d(y, x, guess / goal, MPFR_RNDA);
    enclose_root(value, central_step, y, x);
  }
}

static void enclose_erfinv(Enclosure *value, mpfr_srcptr const *x) {
  MPFR_DECL_INIT(rest, mpfr_get_prec(x[0]));
  mpfr_abs(rest, x[0], MPFR_RNDN);
  mpfr_ui_sub(rest, 1, rest, MPFR_RNDN);
  enclose_inverse(value, x[0], rest);
}

static void enclose_erfcinv(Enclosure *value, mpfr_srcptr const *x) {
  MPFR_DECL_INIT(centred, mpfr_get_prec(x[0]));
  MPFR_DECL_INIT(mirrored, mpfr_get_prec(x[0]));
  mpfr_ui_sub(centred, 1, x[0], MPFR_RNDN);
  mpfr_ui_sub(mirrored, 2, x[0], MPFR_RNDN);
  enclose_inverse(value, centred, mpfr_signbit(centred) ? mirrored : x[0]);
}

/* Next to a pole that is not at zero, a tile would hold too few inputs. */
static bool near_one(const double *x) { return fabs(x[0]) < 1 && fabs(x[0]) > 1 - 0x1p-30; }

static bool near_two(const double *x) { return x[0] < 2 && x[0] > 2 - 0x1p-29; }

const Function ERROR_FUNCTIONS[] = {
    {.name = "erf",
     .enclose = enclose_erf,
     .symmetry = SYMMETRY_ODD,
     .monotone = 1,
     .bounds = SPAN(-1, 1),
     .standard = STANDARD_ERRNO},
    {.name = "erfc",
     .enclose = enclose_erfc,
     .monotone = -1,
     .bounds = SPAN(0, 2),
     .standard = STANDARD_ERRNO},
    {.name = "erfcx", .enclose = enclose_erfcx, .monotone = -1, .bounds = SPAN(0, INFINITY)},
    {.name = "erfinv",
     .enclose = enclose_erfinv,
     .domain = SPAN(-1, 1),
     .symmetry = SYMMETRY_ODD,
     .monotone = 1,
     .slow = near_one},
    {.name = "erfcinv",
     .enclose = enclose_erfcinv,
     .domain = SPAN(0, 2),
     .monotone = -1,
     .landmarks = LANDMARKS({"zero of the function", 1}),
     .slow = near_two},
    {.name = "normcdf",
     .aliases = "ndtr",
     .formula = "erfc(-x/sqrt(2))/2",
     .monotone = 1,
     .bounds = SPAN(0, 1)},
    {.name = "normcdfinv",
     .aliases = "ndtri",
     .formula = "-sqrt(2)*erfcinv(2*x)",
     .domain = SPAN(0, 1),
     .any_zero_sign = true,
     .monotone = 1,
     .landmarks = LANDMARKS({"zero of the function", 0.5}),
     .slow = near_one},
    {0},
};
