/* The quick judge: consecutive binary32 inputs with binary32 results, in a few operations a point.
 * It counts exactly but only bounds the largest error; the careful judge revisits the few blocks
 * whose bound matters.
 *
 * For each aligned stretch of QUICK_SPAN inputs the tile is rewritten as a short polynomial that
 * gives `reference`, a magnitude just under |exact|. Then, cheapest first:
 *
 *   predicted  the results are the very codes that the tile foretells;
 *   tame       they are within 8 ULP and in exact's binade, so integers suffice;
 *   guarded    anything else.
 *
 * A point adds the same to every sum whichever of the three takes it, so that targets which group
 * points differently still agree. */
#ifndef ULPSCOPE_QUICK_JUDGE_H
#define ULPSCOPE_QUICK_JUDGE_H

#include "kernels/block.h"
#include "kernels/fingerprint.h"
#include "kernels/screen.h"

enum {
  QUICK_SPAN = 1 << 13,
  QUICK_TERMS = 8,
  FIXED_BITS = 27, /* tame errors are in units of 2^-27 ULP */
  FIXED_HALF = 1 << (FIXED_BITS - 1),
  FLOAT_INFINITY = 0x7f800000,
  FLOAT_NAN = 0x7fc00000,
};

#define FLOAT_SIGN 0x80000000U

typedef struct Local {
  double terms[QUICK_TERMS]; /* in code - centre; for a wave, in r^2 */
  double turn[2], phase;
  double below, above; /* |exact| lies from reference - below to reference + above */
  uint32_t centre;
  uint32_t sign;  /* FLOAT_SIGN or 0 */
  uint32_t slack; /* how far |exact| can be above the reference, in fixed units */
  bool tame;      /* the reference is a normal number throughout */
  bool any_zero_sign;
  bool predicts; /* predicted + predicted_step * (code - centre) is the expected result */
  uint32_t predicted, predicted_step;
  uint32_t predicted_rank;
  Rounding rounding;
} Local;

SHARED int quick_terms(Quick quick) {
  return quick == QUICK_CUBIC ? 4 : quick > QUICK_CUBIC ? QUICK_TERMS : 2;
}

SHARED double float_ulp(double magnitude) {
  int exponent = binary_exponent(magnitude);
  return power_of_two((exponent < -126 ? -126 : exponent > 127 ? 127 : exponent) - 23);
}

/* The reference is the anchor, moved 2^-22 ULP to the side that exact lies on. That is not exact's
 * place, but every tame result has the same rank from both. */
SHARED void prepare_line(const Tile *tile, bool flush, double m, Local *local) {
  bool negligible = tile->scale == -FAR_SCALE;
  double scale = negligible ? 0 : power_of_two(tile->scale);
  double anchor = fabs(fma(tile->slope, m, tile->constant)) * scale;
  /* Under flush to zero no result is closer to a negligible value than to zero itself. */
  int side = negligible ? !flush : tile->negative ? -tile->side : tile->side;
  double hair = float_ulp(anchor) * 0x1p-22;
  double reach = negligible ? hair : fmax(tile->quick_bound * scale, anchor * 0x1p-51);
  local->terms[0] = anchor + side * hair;
  local->terms[1] = fabs(tile->slope) * scale;
  local->below = side > 0 ? hair : side < 0 ? reach - hair : 0;
  local->above = side > 0 ? reach - hair : side < 0 ? hair : 0;
  local->predicted = float_bits((float)anchor) | local->sign;
  local->predicted_step = tile->slope != 0;
  local->predicted_rank = side != 0;
  bool stays = side > 0 ? !rounds_outward(local->rounding, tile->negative)
                        : side == 0 || !rounds_inward(local->rounding, tile->negative);
  /* Results count up with the input only while both are normal. */
  local->predicts = stays && (tile->slope == 0 || (local->tame && tile->hidden != 0));
}

SHARED void prepare_polynomial(const Tile *tile, int count, double m, Local *local) {
  double shifted[TILE_TERMS];
  UNROLL
  for (int k = 0; k < TILE_TERMS; k++)
    shifted[k] = tile->high[k];
  double t = (m - tile->centre) * tile->step;
  double size = power_of_two(tile->scale);
  double scale = tile->negative ? -size : size;
  double power = scale;
  UNROLL
  for (int j = 0; j < count; j++) {
    UNROLL
    for (int k = TILE_TERMS - 2; k >= j; k--)
      shifted[k] = fma(shifted[k + 1], t, shifted[k]);
    local->terms[j] = shifted[j] * power;
    power *= tile->step;
  }
  double bound = tile->quick_bound * size;
  local->terms[0] = (local->terms[0] - bound) + fma(tile->slope, m, tile->constant) * scale;
  local->terms[1] += tile->slope * scale;
  local->above = 2 * bound;
  local->slack = (uint32_t)(local->above / float_ulp(tile->smallest * size) * 0x1p27) + 2;
}

/* No binary32 number from 1 up is within 2^-31 half turns of a zero or pole, so the reduction's
 * absolute error of 2^-82 is covered by the tile's relative bound. */
SHARED void prepare_wave(const Tile *tile, Local *local) {
  UNROLL
  for (int k = 0; k < QUICK_TERMS; k++)
    local->terms[k] = tile->high[k];
  local->turn[0] = tile->turn[0];
  local->turn[1] = tile->turn[1];
  local->phase = tile->cosine ? 0.5 : 0;
  local->sign = tile->cosine ? 0 : local->sign;
  local->slack = (uint32_t)(2 * tile->bound * 0x1p51) + 2;
  local->below = 1 - tile->bound; /* for a wave these two are factors */
  local->above = 1 + 2 * tile->bound;
  local->tame = true;
}

SHARED Local quick_prepare(const Tile *tile, Quick quick, const Measure *measure, uint32_t code) {
  Local local;
  memset(&local, 0, sizeof local);
  local.centre = (code & ~(QUICK_SPAN - 1U)) + QUICK_SPAN / 2;
  local.sign = tile->negative ? FLOAT_SIGN : 0;
  local.rounding = measure->rounding;
  local.any_zero_sign = tile->any_zero_sign;
  double m = tile_significand(tile, local.centre);
  if (quick == QUICK_FAR) {
    local.terms[0] = 0x1p128;
    local.predicts = true;
    local.predicted = (uint32_t)expected_overflow(measure, tile->negative, false);
  } else if (quick == QUICK_SINE || quick == QUICK_TANGENT) {
    prepare_wave(tile, &local);
  } else if (quick != QUICK_NAN) {
    double size = tile->scale == -FAR_SCALE ? 0 : power_of_two(tile->scale);
    local.tame = tile->smallest * size >= 0x1p-126;
    local.any_zero_sign |= measure->flush;
    if (quick == QUICK_LINE)
      prepare_line(tile, measure->flush, m, &local);
    else
      prepare_polynomial(tile, quick_terms(quick), m, &local);
  }
  return local;
}

typedef struct Reference {
  double magnitude;
  uint64_t sign; /* the top bit or 0 */
} Reference;

/* sin(pi * (m * turn + phase)), with bit 0 of `odd` set if it is to be negated. */
SHARED double quick_sine(const Local *local, double m, double phase, uint64_t *odd) {
  double whole = fma(m, local->turn[0], phase) + ROUNDER;
  double r = fma(m, local->turn[1], fma(m, local->turn[0], phase - (whole - ROUNDER)));
  *odd ^= double_bits(whole);
  return r * horner(local->terms, QUICK_TERMS, r * r);
}

/* What quick_reference takes for an input; it rises by 1 with the code. */
SHARED double quick_place(const Local *local, Quick quick, uint32_t code) {
  return (int32_t)(quick >= QUICK_SINE ? (code & 0x7fffff) | 0x800000 : code - local->centre);
}

SHARED Reference quick_reference(const Local *local, Quick quick, double m) {
  Reference reference = {0, (uint64_t)local->sign << 32};
  if (quick != QUICK_SINE && quick != QUICK_TANGENT) {
    reference.magnitude = horner(local->terms, quick_terms(quick), m);
    return reference;
  }
  uint64_t odd = 0;
  double value = quick_sine(local, m, local->phase, &odd);
  if (quick == QUICK_TANGENT)
    value /= quick_sine(local, m, 0.5, &odd);
  reference.magnitude = fabs(value) * local->below;
  reference.sign ^= (double_bits(value) & double_bits(-0.0)) ^ odd << 63;
  return reference;
}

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
  uint32_t nearest; /* to a rounding boundary; start it at its highest */
  uint32_t strays, widest;
  int32_t worst, worst_shifted;
  uint32_t misrounded, error_sum, signed_sum;
} Tame;

SHARED int32_t absolute_int(uint32_t value) {
  return (int32_t)(value & FLOAT_SIGN ? -value : value);
}

/* A normal reference as a binary32 code, cut toward zero, and the 32 bits that were cut off. */
typedef struct Digits {
  uint32_t code, fraction;
} Digits;

/* The code in the high half and the fraction in the low half. */
SHARED uint64_t quick_digits(Reference reference) {
  return ((double_bits(reference.magnitude) << 3) - ((uint64_t)(1023 - 127) << 55)) |
         reference.sign;
}

/* Returns the point's error in fixed units. */
SHARED int32_t quick_tame(const Local *local, bool directed, Digits digits, uint32_t got,
                          Tame *tame) {
  uint32_t gap = got - digits.code;
  uint32_t over = (gap << FIXED_BITS) - (digits.fraction >> (32 - FIXED_BITS));
  uint32_t negative = (uint32_t)((int32_t)digits.code >> 31);
  uint32_t shifted =
      directed ? over + (uint32_t)(quick_lean(local->rounding, negative) * FIXED_HALF) : over;
  uint32_t past_boundary = (shifted + FIXED_HALF + 2) << (32 - FIXED_BITS);
  tame->nearest = past_boundary < tame->nearest ? past_boundary : tame->nearest;
  /* A result at the very top of the binade is still a whole number of its ULPs. */
  tame->strays |= (got - ((int32_t)gap > 0)) ^ digits.code;
  tame->widest = gap + 7 > tame->widest ? gap + 7 : tame->widest;

  int32_t error = absolute_int(over);
  int32_t distance = absolute_int(shifted);
  tame->worst = error > tame->worst ? error : tame->worst;
  if (directed)
    tame->worst_shifted = distance > tame->worst_shifted ? distance : tame->worst_shifted;
  tame->misrounded += distance > FIXED_HALF;
  tame->error_sum += ((uint32_t)error + 127) >> 7;
  uint32_t share = (uint32_t)((int32_t)(over + 64) >> 7);
  tame->signed_sum += (share ^ negative) - negative;
  return error;
}

SHARED Tame tame_start(void) {
  Tame tame = {~0U, 0, 0, 0, 0, 0, 0, 0};
  return tame;
}

SHARED bool tame_holds(const Local *local, const Tame *tame) {
  return tame->strays >> 23 == 0 && tame->widest <= 14 &&
         tame->nearest >> (32 - FIXED_BITS) > local->slack + 5;
}

/* Tame errors are at most 8 ULP, and the edges of their bins are multiples of 1/32. */
enum { TAME_BINS = 15, TAME_GROUP = 256 };

SHARED int tame_bin(int32_t error) {
  int bin = (int)((float_bits((float)(((error - 1) >> 22) + 1)) - 1) >> 22) - (2 * (127 + 1) - 1);
  return error <= 1 << (FIXED_BITS - 4) ? 0 : bin;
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
  bool wave = quick == QUICK_SINE || quick == QUICK_TANGENT;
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
  point.close = !point.nan & (leaning - rounded > 0.5 - (int32_t)local->slack * 0x1p-27);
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

  double fixed = ceil((value - reference.magnitude) * scale * 0x1p27);
  point.bin = histogram_bin(fabs(fixed) * 0x1p-27);
  fixed = fixed > MEAN_CAP * 0x1p27 ? MEAN_CAP * 0x1p27 : fixed;
  fixed = fixed < MEAN_CAP * -0x1p27 ? MEAN_CAP * -0x1p27 : fixed;
  point.units = whole_double(ceil(fabs(fixed) * 0x1p-7));
  double share = floor(fma(fixed, 0x1p-7, 0.5));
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

SHARED void sums_add_tame(QuickSums *sums, const Local *local, bool directed, const Tame *tame) {
  uint32_t distance = (uint32_t)(directed ? tame->worst_shifted : tame->worst);
  sums_raise(sums, (tame->worst + (int32_t)local->slack) * 0x1p-27,
             (distance + FIXED_HALF) >> FIXED_BITS);
  sums->misrounded += tame->misrounded;
  sums->error_sum += tame->error_sum;
  sums->signed_sum += (int32_t)tame->signed_sum;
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
                 INFINITY};
  tally.mismatches[OUTCOME_NAN_FOR_NUMBER] = sums->nan;
  tally.mismatches[OUTCOME_NUMBER_FOR_NAN] = sums->number_for_nan;
  tally.mismatches[OUTCOME_MISSED_OVERFLOW] = sums->missed_overflow;
  tally.mismatches[OUTCOME_ZERO_SIGN] = sums->zero_sign;
  return tally;
}

#endif
