#include "reference/rounding.h"

#include <glib.h>

enum { OUT_OF_RANGE = 1 << 30 };

static const uint64_t LEADING_BIT = (uint64_t)1 << 63;

Digits digits_of(mpfr_srcptr value, int side) {
  bool negative = mpfr_signbit(value);
  if (mpfr_inf_p(value))
    return (Digits){negative, OUT_OF_RANGE, LEADING_BIT, true};
  if (mpfr_zero_p(value))
    return side ? (Digits){side < 0, -OUT_OF_RANGE, LEADING_BIT, true}
                : (Digits){negative, -OUT_OF_RANGE, 0, false};
  MPFR_DECL_INIT(leading, 64);
  Digits digits = {.negative = negative, .exponent = mpfr_get_exp(value) - 1};
  digits.sticky = mpfr_abs(leading, value, MPFR_RNDZ) != 0;
  mpfr_set_exp(leading, 64);
  digits.significand = mpfr_get_uj(leading, MPFR_RNDZ);
  bool inward = side != 0 && (side < 0) != negative;
  if (inward && !digits.sticky && digits.significand-- == LEADING_BIT) {
    digits.significand = UINT64_MAX;
    digits.exponent--;
  }
  digits.sticky |= side != 0;
  return digits;
}

/* The magnitude rounded to a whole number of units of 2^unit, stopping at UINT64_MAX. */
static uint64_t count_units(const Digits *digits, long unit, Rounding rounding) {
  long dropped = 63 - digits->exponent + unit;
  if (dropped < 0)
    return UINT64_MAX;
  uint64_t count = dropped >= 64 ? 0 : digits->significand >> dropped;
  uint64_t rest = dropped == 0 || dropped > 64 ? 0 : digits->significand << (64 - dropped);
  bool sticky = digits->sticky || (dropped > 64 && digits->significand != 0);
  bool outward;
  if (rounding == ROUND_NEAREST)
    outward = rest > LEADING_BIT || (rest == LEADING_BIT && (sticky || (count & 1)));
  else if (rounding == ROUND_AWAY)
    outward = rest >= LEADING_BIT;
  else
    outward = (rest != 0 || sticky) && rounds_outward(rounding, digits->negative);
  return count + (outward && count != UINT64_MAX);
}

long digits_ulp_exponent(const Digits *digits, const Format *format) {
  return CLAMP(digits->exponent, format->emin, format->emax) - format->precision + 1;
}

/* A float's code without its sign, as if the exponents went on past the largest. */
static uint64_t round_magnitude(const Digits *digits, const Format *format, Rounding rounding) {
  if (digits->exponent > format->emax)
    return UINT64_MAX;
  uint64_t count = count_units(digits, digits_ulp_exponent(digits, format), rounding);
  uint64_t binade = (uint64_t)(MAX(digits->exponent, format->emin) - format->emin);
  uint64_t magnitude = (binade << (format->precision - 1)) + count;
  return format->has_zero || magnitude == 0 ? magnitude : magnitude - 1;
}

uint64_t digits_round(const Digits *digits, const Measure *measure) {
  const Format *format = &measure->output;
  if (!format_is_float(format)) {
    uint64_t count = count_units(digits, 0, measure->rounding);
    if (digits->negative)
      return -MIN(count, format->sign) & format_mask(format);
    return MIN(count, format->largest);
  }
  uint64_t magnitude = round_magnitude(digits, format, measure->rounding);
  if (magnitude > format->largest)
    return expected_overflow(measure, digits->negative, false);
  return format_with_sign(format, magnitude, digits->negative);
}

Due digits_due(const Digits *digits, const Format *format) {
  if (digits->exponent < format->emax)
    return DUE_IN_RANGE;
  if (digits->exponent >= format->emax + 2)
    return DUE_FAR;
  Rounding outward = digits->negative ? ROUND_DOWN : ROUND_UP;
  return round_magnitude(digits, format, outward) > format->largest ? DUE_OVER : DUE_IN_RANGE;
}

Rank digits_rank(const Digits *error, long ulp_exponent) {
  long octave = MAX(error->exponent - ulp_exponent - 3, 0);
  return (Rank)octave * RANKS_PER_OCTAVE +
         count_units(error, ulp_exponent + octave - 20, error->negative ? ROUND_DOWN : ROUND_UP);
}
