/* The judge's usual case: exact is a normal number whose binade is sure, got is in that binade too,
 * and no rounding boundary is near. It has no branch and works in 64-bit lanes throughout, so that
 * a loop over it vectorises. */
#ifndef ULPSCOPE_PLAIN_H
#define ULPSCOPE_PLAIN_H

#include "kernels/pair.h"
#include "reference/outcome.h"

/* All but `holds` mean nothing unless it is 1. */
typedef struct Plain {
  uint64_t holds, below, steps;
  Rank least, most;
  double error, size; /* as in Judgement */
  int64_t exponent;   /* exact's */
} Plain;

/* A whole number from 0 to 2^52, from binary64 and back. */
SHARED uint64_t whole_number(double value) {
  return double_bits(value + 0x1p52) - double_bits(0x1p52);
}

SHARED double whole_as_double(uint64_t value) {
  return bits_double(double_bits(0x1p52) + value) - 0x1p52;
}

/* The value is within (high + low +- bound) * 2^scale, or on one `side` of high, as in Estimate. */
SHARED Plain judge_plain(const Format *format, Rounding rounding, Pair value, double bound,
                         int64_t scale, double side, uint64_t got) {
  uint64_t negative = double_bits(value.high) >> 63;
  double high = fabs(value.high);
  double lean = flip_sign(side + value.low, negative);
  int64_t own = (int64_t)((double_bits(high) - (mask_of(lean < 0) & 1)) >> 52) - 1023;
  Plain plain;
  plain.exponent = own + scale;
  uint64_t lowest = (uint64_t)1 << (format->precision - 1);
  uint64_t units = (got ^ (format->sign & -negative)) + !format->has_zero -
                   ((uint64_t)(plain.exponent - format->emin + 1) << (format->precision - 1));
  /* Each of these is negative if its condition fails. */
  uint64_t margins = (uint64_t)((900 + own) | (900 - own) | (plain.exponent - format->emin) |
                                (format->emax - 1 - plain.exponent)) |
                     units | (lowest - units) | ((format->sign >> 1) - negative);

  double edge = whole_as_double(lowest);
  double to_units = bits_double((uint64_t)(1023 + format->precision - 1 - own) << 52);
  double size = high * to_units;
  double gap = (whole_as_double(units) + edge) - size;
  double reach = bound * to_units;
  /* Within 2^-21 to one side of a whole number of ULPs, every place has the same rank. */
  Mask hair = mask_of(fabs(side) * 0x1p-21 > reach) & mask_of(fabs(gap) < 0x1p20) &
              mask_of(gap == rint(gap));
  double low = either(hair, lean * 0x1p-22, flip_sign(value.low, negative) * to_units);
  Pair over = exact_sum(gap, -low);
  double error = fabs(over.high);
  /* The second subtraction rounds, and the scaling can underflow. */
  Mask exact = hair | (mask_of(bound + fabs(side) + fabs(over.low) == 0) &
                       (mask_of(value.low == 0) | mask_of(fabs(low) > 0x1p-900)));
  double slack = either(exact, 0, reach + fma(error, 0x1p-50, 0x1p-900));

  double half = 0.5 * (rounds_inward(rounding, false) - rounds_outward(rounding, false));
  half = flip_sign(half, negative & (rounding > ROUND_ZERO));
  double shifted = over.high + either(mask_of(error + slack == 0), 0, half);
  double steps = rint(shifted);
  plain.holds = (~margins >> 63) & mask_of(slack < 0x1p-15) &
                mask_of((size - edge) + low >= 2 * slack) &
                mask_of((2 * edge - size) - low > 2 * slack) & mask_of(error < 0x1p30) &
                mask_of(fabs(shifted - steps) + slack < 0.5 - 0x1p-50 * (1 + error));
  plain.below = (mask_of(over.high < 0) & 1) ^ negative;
  plain.steps = whole_number(fabs(steps));
  plain.least = rank_of(either(mask_of(error > slack), error - slack, 0));
  plain.most = rank_of(error + slack);
  plain.error = either(hair, fabs(gap) + reach, error + slack);
  plain.size = either(mask_of(size - 1 > edge), size - 1, edge);
  return plain;
}

#endif
