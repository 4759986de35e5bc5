/* Converts a code from one format to another on a subject's behalf, for host and device. It rounds
 * once and uses integer arithmetic alone, so no compiler flag or floating-point mode can alter it.
 * It shares no rounding code with the reference, which would hide a fault in either. */
#ifndef ULPSCOPE_CONVERT_H
#define ULPSCOPE_CONVERT_H

#include "reference/format.h"

typedef struct Conversion {
  Format to;
  Rounding rounding;
  bool saturate;    /* overflow gives the largest value; otherwise integers wrap */
  bool wrap_floats; /* a float that an integer format cannot hold wraps, and is not clamped */
} Conversion;

/* A finite value that is not zero: (leading + trailing / 2^64) * 2^(exponent - 63), where the top
 * bit of `leading` is set. */
typedef struct Unpacked {
  bool negative;
  int exponent;
  uint64_t leading, trailing;
} Unpacked;

SHARED Unpacked convert_unpack(bool negative, uint64_t digits, int unit_exponent) {
#ifdef __CUDA_ARCH__
  int zeros = __clzll((long long)digits);
#else
  int zeros = __builtin_clzll(digits);
#endif
  Unpacked value = {negative, unit_exponent + 63 - zeros, digits << zeros, 0};
  return value;
}

SHARED bool convert_goes_out(Rounding rounding, bool negative) {
  return rounding == (negative ? ROUND_DOWN : ROUND_UP);
}

/* The leading bits without the lowest `dropped`, rounded. */
SHARED uint64_t convert_drop(const Unpacked *value, int dropped, Rounding rounding) {
  const uint64_t half = (uint64_t)1 << 63;
  uint64_t kept = dropped < 64 ? value->leading >> dropped : 0;
  uint64_t rest = dropped == 0   ? value->trailing
                  : dropped > 64 ? 1
                                 : value->leading << (64 - dropped) | (value->trailing != 0);
  if (rounding == ROUND_NEAREST)
    return kept + (rest > half - (kept & 1));
  if (rounding == ROUND_AWAY)
    return kept + (rest >= half);
  return kept + (rest != 0 && convert_goes_out(rounding, value->negative));
}

SHARED uint64_t convert_nan(const Format *to) {
  if (!format_is_float(to))
    return to->kind == FORMAT_BOOL;
  return to->specials == SPECIALS_NONE ? to->largest : format_nan(to);
}

/* What stands for an infinity, or for a finite value that rounds past the largest. */
SHARED uint64_t convert_overflow(const Conversion *how, bool negative, bool infinite) {
  const Format *to = &how->to;
  if (to->kind == FORMAT_BOOL)
    return 1;
  if (!format_is_float(to))
    return how->wrap_floats ? 0 : negative ? to->sign : to->largest;
  bool leaves = infinite || how->rounding == ROUND_NEAREST || how->rounding == ROUND_AWAY ||
                convert_goes_out(how->rounding, negative);
  if (!leaves || how->saturate || to->specials == SPECIALS_NONE)
    return format_with_sign(to, to->largest, negative);
  return to->specials == SPECIALS_IEEE ? format_with_sign(to, to->largest + 1, negative)
                                       : format_nan(to);
}

SHARED uint64_t convert_zero(const Format *to, bool negative) {
  return format_is_float(to) ? format_with_sign(to, 0, negative) : 0;
}

SHARED uint64_t convert_to_integer(const Conversion *how, const Unpacked *value, bool wrap) {
  const Format *to = &how->to;
  int excess = value->exponent - 63;
  uint64_t magnitude = 0;
  if (excess <= 0)
    magnitude = convert_drop(value, -excess, how->rounding);
  else if (excess < 64)
    magnitude = value->leading << excess | value->trailing >> (64 - excess);
  uint64_t limit = value->negative ? to->sign : to->largest;
  bool carried = excess == 0 && magnitude == 0;
  if (!wrap && (excess > 0 || carried || magnitude > limit))
    magnitude = limit;
  return (value->negative ? 0 - magnitude : magnitude) & format_mask(to);
}

/* `wrap` says what happens past the ends of an integer format. */
SHARED uint64_t convert_value(const Conversion *how, const Unpacked *value, bool wrap) {
  const Format *to = &how->to;
  if (to->kind == FORMAT_BOOL)
    return 1;
  if (!format_is_float(to))
    return convert_to_integer(how, value, wrap);
  if (value->exponent > to->emax)
    return convert_overflow(how, value->negative, false);
  int binade = value->exponent - to->emin;
  int dropped = 64 - to->precision - (binade < 0 ? binade : 0);
  uint64_t magnitude = ((uint64_t)(binade < 0 ? 0 : binade) << (to->precision - 1)) +
                       convert_drop(value, dropped, how->rounding);
  magnitude -= !to->has_zero && magnitude != 0;
  if (magnitude > to->largest)
    return convert_overflow(how, value->negative, false);
  return format_with_sign(to, magnitude, value->negative);
}

/* Whether convert_single can reach a format. */
SHARED bool convert_is_narrow(const Format *to) {
  return format_is_float(to) && to->bits < 32 && to->has_zero;
}

/* From binary32 to a narrower float, in 32-bit steps that a compiler can vectorise. */
SHARED uint32_t convert_single(const Conversion *how, uint32_t bits) {
  const Format *to = &how->to;
  const uint32_t infinity = 0x7f800000;
  const uint32_t negative = (uint32_t)((int32_t)bits >> 31); /* all ones or none */
  const uint32_t absolute = bits & 0x7fffffff;
  const int32_t field = absolute >> 23 ? (int32_t)(absolute >> 23) : 1;
  const uint32_t digits = absolute - ((uint32_t)(field - 1) << 23);
  const int32_t binade = field - 127 - to->emin;
  const int32_t wanted = 24 - to->precision - (binade < 0 ? binade : 0);
  const int32_t dropped = wanted < 26 ? wanted : 26; /* all of 24 bits are then under a half */

  const uint32_t below_unit = (1U << dropped) - 1;
  const uint32_t is_even = 0U - (how->rounding == ROUND_NEAREST);
  const uint32_t is_away = 0U - (how->rounding == ROUND_AWAY);
  const uint32_t goes_out = (negative & (0U - (how->rounding == ROUND_DOWN))) |
                            (~negative & (0U - (how->rounding == ROUND_UP)));
  const uint32_t push = (is_even & (below_unit / 2 + (digits >> dropped & 1))) |
                        (is_away & (below_unit / 2 + 1)) | (goes_out & below_unit);
  const uint32_t magnitude =
      ((uint32_t)(binade < 0 ? 0 : binade) << (to->precision - 1)) + ((digits + push) >> dropped);

  const uint32_t zero = negative & (uint32_t)convert_zero(to, true);
  const uint32_t over = (negative & (uint32_t)convert_overflow(how, true, false)) |
                        (~negative & (uint32_t)convert_overflow(how, false, false));
  const uint32_t infinite = (negative & (uint32_t)convert_overflow(how, true, true)) |
                            (~negative & (uint32_t)convert_overflow(how, false, true));
  const uint32_t nan = (uint32_t)convert_nan(to);
  uint32_t code = magnitude | (negative & (uint32_t)to->sign);
  code = magnitude == 0 ? zero : code;
  code = magnitude > (uint32_t)to->largest ? over : code;
  code = absolute == infinity ? infinite : code;
  return absolute > infinity ? nan : code;
}

SHARED uint64_t convert_code(const Conversion *how, const Format *from, uint64_t code) {
  bool negative = format_is_negative(from, code);
  if (format_is_zero(from, code))
    return convert_zero(&how->to, negative);
  if (!format_is_float(from)) {
    uint64_t magnitude = negative ? 0 - (uint64_t)format_integer(from, code) : code;
    Unpacked whole = convert_unpack(negative, magnitude, 0);
    return convert_value(how, &whole, !how->saturate);
  }
  if (format_is_nan(from, code))
    return convert_nan(&how->to);
  if (format_is_infinite(from, code))
    return convert_overflow(how, negative, true);
  int fraction_bits = from->precision - 1;
  uint64_t magnitude = format_magnitude(from, code) + !from->has_zero;
  int field = (int)(magnitude >> fraction_bits);
  int binade = field ? field - 1 : 0;
  Unpacked value = convert_unpack(negative, magnitude - ((uint64_t)binade << fraction_bits),
                                  from->emin + binade - fraction_bits);
  return convert_value(how, &value, how->wrap_floats);
}

#endif
