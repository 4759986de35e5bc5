/* The quick judge: consecutive binary32 inputs with binary32 results, in a few operations a point.
 * It counts exactly but only bounds the largest error; the careful judge revisits the few blocks
 * whose bound matters.
 *
 * It has three ways to judge results, the cheapest first:
 *
 *   predicted  the results are the very codes that the tile foretells;
 *   tame       they are within 3 ULP and in exact's binade, so integers suffice;
 *   guarded    anything else.
 *
 * A point adds the same to every sum whichever of the three takes it, so that targets which group
 * points differently still agree. */
#ifndef ULPSCOPE_QUICK_JUDGE_H
#define ULPSCOPE_QUICK_JUDGE_H

#include "kernels/block.h"
#include "kernels/fingerprint.h"
#include "kernels/quick_span.h"

SHARED bool float_is_nan(uint32_t code) { return (int32_t)(code & ~FLOAT_SIGN) > FLOAT_INFINITY; }

/* Not 0 if a result is not the predicted one. */
SHARED uint32_t quick_surprise(const Local *local, Quick quick, uint32_t code, uint32_t got) {
  if (quick == QUICK_NAN)
    return !float_is_nan(got);
  return got ^ (local->predicted + (-local->predicted_step & (code - local->centre)));
}

SHARED uint64_t quick_fingerprint(uint32_t code, uint32_t got) {
  return fingerprint_narrow(code, float_is_nan(got) ? FLOAT_NAN : got);
}

/* What a directed mode adds to the error, in halves, to make rounding it a rounding to nearest. */
SHARED int32_t quick_lean(Rounding rounding, uint32_t sign) {
  int32_t positive = rounds_inward(rounding, false) - rounds_outward(rounding, false);
  int32_t negative = rounds_inward(rounding, true) - rounds_outward(rounding, true);
  return sign ? negative : positive;
}

/* Sums over at most TAME_GROUP tame points. They count only if tame_holds. */
typedef struct Tame {
  uint32_t nearest;    /* to a rounding boundary */
  uint32_t widest;     /* of the gaps between result and reference */
  uint32_t highest;    /* of the results, counted from the start of the reference's binade */
  int32_t worst;       /* the largest error, less 1 */
  int32_t furthest;    /* under directed rounding: the largest distance from the expected result */
  uint32_t misrounded; /* under directed rounding; to nearest, the grades tell */
  uint32_t error_sum, signed_sum;
} Tame;

/* A tame error's grade is its number of 32nds of a ULP, rounded up, less 1: from -1 to 127. */
enum { TAME_GROUP = 256, GRADE_SHIFT = FIXED_BITS - 5, GRADES = 128, MISROUNDED_GRADE = 16 };

SHARED int32_t absolute_int(uint32_t value) {
  return (int32_t)(value & FLOAT_SIGN ? -value : value);
}

/* The low 32 bits of the reference's exponent and first 23 fraction bits, in the high half. A
 * wave's sign is folded into the top one. */
SHARED uint64_t quick_digits(Quick quick, Reference reference) {
  return double_bits(reference.magnitude) << 3 ^ (quick_is_wave(quick) ? reference.sign : 0);
}

/* `digits` is the high half of quick_digits, and `low` the low half of the reference itself: its
 * last FIXED_BITS bits are what binary32 cuts off. Returns the point's grade. */
SHARED int32_t quick_tame(const Local *local, Quick quick, bool directed, uint32_t digits,
                          uint32_t low, uint32_t got, Tame *tame) {
  uint32_t code = digits + ((quick_is_wave(quick) ? 0 : local->sign) - ((1023U - 127) << 23));
  uint32_t gap = got - code + 3;
  tame->widest = gap > tame->widest ? gap : tame->widest;
  uint32_t place = got - (code & 0xff800000);
  tame->highest = place > tame->highest ? place : tame->highest;

  uint32_t over = (got << FIXED_BITS) - low;
  uint32_t negative = quick_is_wave(quick) ? (uint32_t)((int32_t)code >> 31) : local->sign;
  uint32_t shifted =
      directed ? over + (uint32_t)(quick_lean(local->rounding, negative) * FIXED_HALF) : over;
  uint32_t past_boundary = (shifted + FIXED_HALF + 4) << (32 - FIXED_BITS);
  tame->nearest = past_boundary < tame->nearest ? past_boundary : tame->nearest;
  if (directed) {
    int32_t distance = absolute_int(shifted);
    tame->furthest = distance > tame->furthest ? distance : tame->furthest;
    tame->misrounded += distance > FIXED_HALF;
  }

  int32_t error = (int32_t)((uint32_t)absolute_int(over) - 1);
  tame->worst = error > tame->worst ? error : tame->worst;
  tame->error_sum += (uint32_t)(error >> UNIT_SHIFT);
  uint32_t share = (uint32_t)((int32_t)(over + (1 << (UNIT_SHIFT - 1))) >> UNIT_SHIFT);
  tame->signed_sum += quick_is_wave(quick) ? (share ^ negative) - negative : share;
  return error >> GRADE_SHIFT;
}

SHARED Tame tame_start(void) {
  Tame tame = {~0U, 0, 0, -1, 0, 0, 0, 0};
  return tame;
}

/* A result at the very top of the binade is still a whole number of its ULPs. */
SHARED bool tame_holds(const Local *local, bool directed, const Tame *tame) {
  return tame->widest <= 6 && tame->highest <= 1 << 23 &&
         tame->nearest >> (32 - FIXED_BITS) > local->slack + 10 &&
         (!directed || tame->worst < 6 * FIXED_HALF);
}

/* One guarded point. Exactly one of the five flags is set, or none for a matched overflow. */
typedef struct Guarded {
  uint32_t measured, close, nan, missed_overflow, zero_sign;
  uint32_t steps; /* these are 0 unless it is measured */
  int32_t bin;
  double most; /* the error is at most this */
  int64_t units, signed_units;
} Guarded;

SHARED int64_t whole_double(double value) {
  return (int64_t)(double_bits(value + ROUNDER) - double_bits(ROUNDER));
}

SHARED Guarded quick_guarded(const Local *local, Quick quick, Reference reference, uint32_t got) {
  bool wave = quick_is_wave(quick);
  bool far = quick == QUICK_FAR;
  uint32_t sign = (uint32_t)(reference.sign >> 32);
  uint32_t oriented = got ^ sign;
  uint32_t magnitude = got & ~FLOAT_SIGN;
  uint32_t field = (uint32_t)(double_bits(reference.magnitude) >> 52);
  field = field < 1023 - 126 ? 1023 - 126 : field > 1023 + 127 ? 1023 + 127 : field;
  double scale = bits_double((uint64_t)(2 * 1023 + 23 - field) << 52);

  /* The lean stops short of a half, so that an exact value stays where it is. */
  int32_t lean = quick_lean(local->rounding, sign);
  double leaning = reference.magnitude * scale - lean * (0.5 - 0x1p-28) +
                   (local->rounding == ROUND_AWAY ? 0x1p-28 : 0);
  double rounded = (leaning + ROUNDER) - ROUNDER;
  uint32_t expected = far ? local->predicted & ~FLOAT_SIGN
                          : ((field - (1023 - 126)) << 23) + (uint32_t)(int32_t)rounded;

  Guarded point;
  point.nan = float_is_nan(got);
  point.close = !point.nan & (leaning - rounded > 0.5 - (int32_t)local->slack * 0x1p-29);
  point.missed_overflow = far & (expected == FLOAT_INFINITY) & (magnitude < FLOAT_INFINITY);
  point.zero_sign =
      (expected == 0) & (oriented == FLOAT_SIGN) & !local->any_zero_sign & !point.close;
  uint32_t matched = far & (oriented == expected);
  point.measured = !(point.nan | point.close | point.missed_overflow | point.zero_sign | matched);
  uint32_t counted = -(point.measured);
  uint32_t steps =
      oriented & FLOAT_SIGN ? expected + magnitude : (uint32_t)absolute_int(magnitude - expected);
  point.steps = steps & counted;

  /* A point that does not count gets a scale of 0, and its value must then be no NaN. */
  double value = bits_float(oriented & counted);
  value = value > 0x1p128 ? 0x1p128 : value;
  value = value < -0x1p128 ? -0x1p128 : value;
  scale = bits_double(double_bits(scale) & (uint64_t)(int64_t)(int32_t)counted);
  double least = wave ? reference.magnitude : reference.magnitude - local->below;
  double most = wave ? reference.magnitude * local->above : reference.magnitude + local->above;
  double over = add_up(value, -least);
  double under = add_up(most, -value);
  point.most = (over > under ? over : under) * scale;

  double error = (value - reference.magnitude) * scale;
  point.bin = histogram_bin(fabs(error));
  error = error > MEAN_CAP ? MEAN_CAP : error;
  error = error < -MEAN_CAP ? -MEAN_CAP : error;
  point.units = whole_double(ceil(fabs(error) * RANKS_PER_ULP));
  double share = floor(fma(error, (double)RANKS_PER_ULP, 0.5));
  point.signed_units = whole_double(flip_sign(share, reference.sign >> 63));
  return point;
}

/* A block's figures as the quick judge gathers them. */
typedef struct QuickSums {
  uint64_t fingerprint, error_sum;
  int64_t signed_sum;
  int64_t most; /* the bits of a bound on the error, which order as it does */
  uint32_t steps, misrounded, close, nan, missed_overflow, zero_sign;
  uint32_t number_for_nan;
} QuickSums;

SHARED void sums_raise(QuickSums *sums, double most, uint32_t steps) {
  int64_t bits = (int64_t)double_bits(most);
  sums->most = bits > sums->most ? bits : sums->most;
  sums->steps = steps > sums->steps ? steps : sums->steps;
}

SHARED void sums_add_tame(QuickSums *sums, const Local *local, Quick quick, bool directed,
                          const Tame *tame, uint32_t count) {
  uint32_t worst = (uint32_t)tame->worst + 1;
  sums_raise(sums, (worst + local->slack) * 0x1p-29,
             ((directed ? (uint32_t)tame->furthest : worst) + FIXED_HALF) >> FIXED_BITS);
  sums->misrounded += tame->misrounded;
  sums->error_sum += tame->error_sum + count;
  sums->signed_sum +=
      (int32_t)(!quick_is_wave(quick) && local->sign ? -tame->signed_sum : tame->signed_sum);
}

SHARED void sums_add_guarded(QuickSums *sums, const Guarded *point) {
  sums_raise(sums, point->most, point->steps);
  sums->misrounded += point->steps > 0;
  sums->error_sum += (uint64_t)point->units;
  sums->signed_sum += point->signed_units;
  sums->close += point->close;
  sums->nan += point->nan;
  sums->missed_overflow += point->missed_overflow;
  sums->zero_sign += point->zero_sign;
}

/* Returns how many of the predicted points go in the histogram's first bin. */
SHARED uint32_t sums_add_predicted(QuickSums *sums, const Local *local, Quick quick,
                                   uint32_t count) {
  if (quick != QUICK_LINE)
    return 0;
  sums_raise(sums, local->predicted_rank * 0x1p-20, 0);
  sums->error_sum += (uint64_t)local->predicted_rank * count;
  return count;
}

SHARED Tally sums_tally(const QuickSums *sums, uint32_t count) {
  uint32_t unranked =
      sums->close + sums->nan + sums->missed_overflow + sums->zero_sign + sums->number_for_nan;
  Rank rank = rank_of(bits_double((uint64_t)sums->most));
  Tally tally = {sums->fingerprint,
                 unranked < count ? key_of(rank, 0) : 0,
                 sums->steps,
                 sums->error_sum,
                 sums->signed_sum,
                 sums->misrounded,
                 0,
                 sums->close,
                 {0},
                 INFINITY,
                 INFINITY,
                 0,
                 0};
  tally.mismatches[OUTCOME_NAN_FOR_NUMBER] = sums->nan;
  tally.mismatches[OUTCOME_NUMBER_FOR_NAN] = sums->number_for_nan;
  tally.mismatches[OUTCOME_MISSED_OVERFLOW] = sums->missed_overflow;
  tally.mismatches[OUTCOME_ZERO_SIGN] = sums->zero_sign;
  return tally;
}

#endif
