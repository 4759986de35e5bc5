/* The commonest conversions, from binary32 or binary64 to a narrower float, in 32-bit steps with no
 * branch. They give the same codes as convert.h, and a compiler can vectorise them. */
#ifndef ULPSCOPE_NARROWING_H
#define ULPSCOPE_NARROWING_H

#include "kernels/subjects/convert.h"

/* Values are held with their leading bit here, which leaves five bits below binary32's last. */
enum { NARROWING_POINT = 28 };

/* A Conversion worked out ahead. Pairs are for positive and negative values; masks are all ones or
 * all zeros. */
typedef struct Narrowing {
  int32_t fraction_bits, emin, binades;
  uint32_t is_even, is_away, goes_out[2];
  uint32_t sign, largest, negative_zero, over[2], infinite[2], nan[2];
} Narrowing;

SHARED bool narrowing_serves(const Format *from, const Format *to) {
  return format_is_float(from) && from->bits >= 32 && format_is_float(to) && to->has_zero &&
         to->bits < from->bits;
}

SHARED Narrowing narrowing_of(const Conversion *how) {
  const Format *to = &how->to;
  Narrowing plan;
  plan.fraction_bits = to->precision - 1;
  plan.emin = to->emin;
  plan.binades = to->emax - to->emin + 1;
  plan.is_even = 0U - (how->rounding == ROUND_NEAREST);
  plan.is_away = 0U - (how->rounding == ROUND_AWAY);
  plan.sign = (uint32_t)to->sign;
  plan.largest = (uint32_t)to->largest;
  plan.negative_zero = (uint32_t)convert_zero(to, true);
  for (int negative = 0; negative < 2; negative++) {
    plan.goes_out[negative] = 0U - convert_goes_out(how->rounding, negative);
    plan.nan[negative] = (uint32_t)convert_nan(to, negative);
    plan.over[negative] = (uint32_t)convert_overflow(how, negative, false);
    plan.infinite[negative] = (uint32_t)convert_overflow(how, negative, true);
  }
  return plan;
}

SHARED uint32_t narrowing_pick(uint32_t mask, uint32_t set, uint32_t clear) {
  return (mask & set) | (~mask & clear);
}

/* `top` is the source's first 32 bits and `rest` the others. */
SHARED uint32_t narrow(const Narrowing *plan, int exponent_bits, uint32_t top, uint32_t rest) {
  const int32_t field_limit = (1 << exponent_bits) - 1;
  const uint32_t negative = 0U - (top >> 31);
  const int32_t field = (int32_t)(top >> (31 - exponent_bits)) & field_limit;
  const int lift = NARROWING_POINT - (31 - exponent_bits);
  const uint32_t fraction =
      (top << lift & ((1U << NARROWING_POINT) - 1)) | rest >> (32 - lift) | (rest << lift != 0);
  const uint32_t digits = fraction | (uint32_t)(field != 0) << NARROWING_POINT;

  const int32_t binade = (field ? field : 1) - field_limit / 2 - plan->emin;
  const int32_t wanted = NARROWING_POINT - plan->fraction_bits - (binade < 0 ? binade : 0);
  /* With two more dropped than there are, all the digits are under a half. */
  const int32_t dropped = wanted < NARROWING_POINT + 3 ? wanted : NARROWING_POINT + 3;
  const uint32_t below_unit = ~(~0U << dropped);
  const uint32_t push =
      (plan->is_even & (below_unit / 2 + (digits >> dropped & 1))) |
      (plan->is_away & (below_unit / 2 + 1)) |
      (narrowing_pick(negative, plan->goes_out[1], plan->goes_out[0]) & below_unit);
  const int32_t capped = binade < plan->binades ? binade : plan->binades;
  const uint32_t magnitude =
      ((uint32_t)(capped < 0 ? 0 : capped) << plan->fraction_bits) + ((digits + push) >> dropped);

  uint32_t code = magnitude | (negative & narrowing_pick(0U - (magnitude == 0), plan->negative_zero,
                                                         plan->sign));
  code = narrowing_pick(0U - (magnitude > plan->largest),
                        narrowing_pick(negative, plan->over[1], plan->over[0]), code);
  const uint32_t special =
      narrowing_pick(0U - (fraction != 0), narrowing_pick(negative, plan->nan[1], plan->nan[0]),
                     narrowing_pick(negative, plan->infinite[1], plan->infinite[0]));
  return narrowing_pick(0U - (field == field_limit), special, code);
}

SHARED uint32_t narrow_single(const Narrowing *plan, uint32_t bits) {
  return narrow(plan, 8, bits, 0);
}

SHARED uint32_t narrow_double(const Narrowing *plan, uint64_t bits) {
  return narrow(plan, 11, (uint32_t)(bits >> 32), (uint32_t)bits);
}

#endif
