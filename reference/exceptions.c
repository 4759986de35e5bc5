/* Derives the exceptions of C's Annex F from a call's exact value. */
#include "reference/definition.h"
#include "reference/thresholds.h"

#include <errno.h>
#include <fenv.h>

/* A library that is this many ULP off may land on either side of a threshold. */
enum { MARGIN = 4 };

static bool is_c_type(const Format *format) {
  return !format_is_float(format) || strcmp(format->name, "f32") == 0 ||
         strcmp(format->name, "f64") == 0;
}

static void require(Exceptions *exceptions, int flag, int error_number) {
  exceptions->required |= flag;
  exceptions->forbidden &= ~flag;
  exceptions->error_number = error_number;
}

static void permit(Exceptions *exceptions, int flag, int error_number) {
  exceptions->forbidden &= ~flag;
  exceptions->error_number = error_number;
  exceptions->errno_optional = true;
}

/* C lets a library raise underflow undeservedly, so it is never forbidden. */
static void judge_range(const Measure *measure, const Enclosure *exact, Exceptions *exceptions) {
  const Format *format = &measure->output;
  long double margin = ldexpl(MARGIN, 1 - format->precision);
  long double value = mpfr_get_ld(exact->low, MPFR_RNDA);
  long double magnitude = fabsl(value);
  if (magnitude > threshold_level(measure, LEVEL_OVERFLOW) * (1 + margin)) {
    require(exceptions, FE_OVERFLOW, ERANGE);
  } else if (magnitude > threshold_level(measure, LEVEL_OVERFLOW) * (1 - margin)) {
    permit(exceptions, FE_OVERFLOW, ERANGE);
  } else if (magnitude < ldexpl(1 + margin, format->emin) && (value != 0 || exact->low_open)) {
    long double units = ldexpl(value, format->precision - 1 - format->emin);
    bool inexact = !enclosure_is_point(exact) || units != truncl(units);
    if (inexact && magnitude < ldexpl(1 - margin, format->emin))
      require(exceptions, FE_UNDERFLOW, ERANGE);
    permit(exceptions, FE_UNDERFLOW, ERANGE);
  }
}

bool problem_exceptions(const Problem *problem, const uint64_t *input, Exceptions *exceptions) {
  const Measure *measure = &problem->measure;
  const Function *function = problem->definition->function;
  if (!function || function->standard == STANDARD_NONE || problem->definition->on_integers ||
      !is_c_type(&measure->output) || problem_declares(problem, input, input))
    return false;
  bool has_nan = false;
  bool has_infinity = false;
  for (int a = 0; a < measure->arity; a++) {
    const Format *format = &measure->inputs[a];
    bool is_operand = problem->definition->arguments[a] == 'x';
    if (!is_c_type(format) || (is_operand && !format_is_float(format)) ||
        format_is_signalling(format, input[a]))
      return false;
    has_nan |= format_is_nan(format, input[a]);
    has_infinity |= format_is_infinite(format, input[a]);
  }
  LOCAL_ENCLOSURE(exact, 64);
  problem_enclose_input(problem, input, &exact);
  *exceptions = (Exceptions){.forbidden = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW,
                             .errno_optional =
                                 function->standard != STANDARD_ERRNO || problem->output_count > 1};
  if (!format_is_float(&measure->output)) {
    if (exact.kind == ENCLOSURE_UNSPECIFIED || has_infinity)
      require(exceptions, FE_INVALID, EDOM);
  } else if (exact.kind == ENCLOSURE_NAN && !has_nan) {
    require(exceptions, FE_INVALID, EDOM);
  } else if (exact.kind == ENCLOSURE_NAN) {
    if (has_infinity && measure->arity == 3) /* fma(inf, 0, NaN) */
      permit(exceptions, FE_INVALID, EDOM);
  } else if (exact.kind != ENCLOSURE_NUMBER) {
    return false;
  } else if (!enclosure_is_infinite(&exact)) {
    judge_range(measure, &exact, exceptions);
  } else if (!has_infinity && !has_nan) {
    require(exceptions, FE_DIVBYZERO, ERANGE);
  } else if (function->absorbs_nan && format_is_zero(&measure->inputs[0], input[0])) {
    permit(exceptions, FE_DIVBYZERO, ERANGE); /* pow(0, -inf) */
  }
  return true;
}
