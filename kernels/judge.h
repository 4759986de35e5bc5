/* The judge: what can be said for sure about a result, given an estimate of the exact value.
 * Where the outcome or the steps depend on where in its interval that value lies, it says
 * OUTCOME_UNDECIDED, and MPFR settles the point. */
#ifndef ULPSCOPE_JUDGE_H
#define ULPSCOPE_JUDGE_H

#include "kernels/bracket.h"

typedef struct Judgement {
  Outcome outcome;
  bool below; /* got seems to be below exact */
  uint64_t steps;
  Rank least, most; /* the rank lies between these */
  /* Only for limits: the error is at most error * 2^unit, and |exact| at least size * 2^unit. */
  double error, size;
  int unit;
} Judgement;

SHARED Judgement judgement_of(Outcome outcome) {
  Judgement judgement = {outcome, false, 0, 0, 0, 0, 1, 0};
  return judgement;
}

SHARED double larger_of(double a, double b) { return a > b ? a : b; }

SHARED Judgement judge_integer(const Format *format, uint64_t expected, uint64_t got) {
  Judgement judgement = judgement_of(OUTCOME_MEASURED);
  judgement.steps = format_steps(format, got, expected);
  if (judgement.steps == 0)
    return judgement;
  judgement.error =
      add_up((double)(uint32_t)(judgement.steps >> 32) * 0x1p32, (double)(uint32_t)judgement.steps);
  judgement.least = judgement.most = rank_of(judgement.error);
  judgement.below = format_ordinal(format, got) < format_ordinal(format, expected);
  judgement.size = fabs(format_value(format, expected));
  return judgement;
}

/* Most inputs of most functions overflow, underflow or give NaN, and most results get that right.
 */
SHARED bool judge_obviously(const Measure *measure, const Estimate *estimate, int exponent,
                            uint64_t got, Judgement *judgement) {
  const Format *format = &measure->output;
  bool negative = estimate->high < 0;
  if (!(estimate->bound < fabs(estimate->high) / 4))
    return false;
  if (exponent > format->emax + 1) {
    *judgement = judgement_of(OUTCOME_MATCHED);
    return got == expected_overflow(measure, negative, false);
  }
  *judgement = judgement_of(OUTCOME_MEASURED);
  judgement->below = !negative;
  judgement->least = judgement->most = !measure->flush;
  judgement->error = judgement->size = measure->flush ? 0 : 0x1p-20;
  judgement->unit = format->emin - format->precision + 1;
  return exponent < judgement->unit - 22 && format->has_zero &&
         got == format_with_sign(format, 0, negative) &&
         !rounds_outward(measure->rounding, negative);
}

/* The usual case, in a few operations: exact is a normal number whose binade is sure, got is in
 * that binade too, and no rounding boundary is near. Otherwise false. */
SHARED bool judge_plainly(const Measure *measure, const Estimate *estimate, uint64_t got,
                          Judgement *judgement) {
  const Format *format = &measure->output;
  bool negative = estimate->high < 0;
  double low = estimate->side ? estimate->side : estimate->low;
  bool under_power = double_bits(estimate->high) << 12 == 0 && low != 0 && (low < 0) != negative;
  int own = binary_exponent(estimate->high) - under_power;
  int exponent = own + estimate->scale;
  if (own < -900 || own > 900)
    return false;
  if (exponent < format->emin || exponent >= format->emax)
    return judge_obviously(measure, estimate, exponent, got, judgement);
  uint64_t lowest = (uint64_t)1 << (format->precision - 1);
  uint64_t units = (negative ? got ^ format->sign : got) - binade_base(format, exponent);
  if (units - lowest > lowest || (negative && !format->sign))
    return false;

  double scale = copysign(power_of_two(format->precision - 1 - own), estimate->high);
  double size = estimate->high * scale;
  double gap = (double)(int64_t)units - size;
  double reach = estimate->bound * fabs(scale);
  /* Within 2^-21 to one side of a whole number of ULPs, every place has the same rank. */
  bool hair = estimate->side && reach < 0x1p-21 && fabs(gap) < 0x1p20 && gap == (int32_t)gap;
  low = hair ? copysign(0x1p-22, low * scale) : estimate->low * scale;
  double over = gap - low;
  double error = fabs(over);
  /* The second subtraction rounds, and the scaling can underflow. */
  bool exact =
      hair || (estimate->bound == 0 && !estimate->side &&
               (estimate->low == 0 || (fabs(low) > 0x1p-900 && exact_sum(gap, -low).low == 0)));
  double slack = exact ? 0 : reach + fma(error, 0x1p-50, 0x1p-900);
  double edge = (double)(int64_t)lowest;
  if (!(slack < 0x1p-15 && (size - edge) + low >= 2 * slack &&
        (2 * edge - size) - low > 2 * slack && error < 0x1p30))
    return false;
  double shifted = over;
  if (measure->rounding > ROUND_AWAY && !(exact && over == 0))
    shifted += rounds_inward(measure->rounding, negative) ? 0.5 : -0.5;
  double steps = rint(shifted);
  if (!(fabs(shifted - steps) + slack < 0.5 - 0x1p-50 * (1 + error)))
    return false;
  judgement->outcome = OUTCOME_MEASURED;
  judgement->below = (over < 0) != negative;
  judgement->steps = (uint64_t)(int32_t)fabs(steps);
  judgement->least = rank_of(error > slack ? error - slack : 0);
  judgement->most = rank_of(error + slack);
  judgement->error = hair ? fabs(gap) + reach : error + slack;
  judgement->size = size - 1 > edge ? size - 1 : edge;
  judgement->unit = exponent - format->precision + 1;
  return true;
}

/* Bounds the error of a result that is not NaN. */
SHARED void bracket_measure(const Format *format, Bracket bracket, uint64_t got,
                            Judgement *judgement) {
  /* Infinity's code continues the count past the largest value, so it reads as 2^(emax+1). */
  uint64_t magnitude = format_magnitude(format, got);
  int field = (int)(magnitude >> (format->precision - 1)) - format->has_zero;
  int exponent = format->emin + (field > 0 ? field : 0);
  double units = (double)(int64_t)(magnitude - binade_base(format, exponent));
  if (format_is_negative(format, got) != bracket.negative)
    units = -units;

  /* Past 2^200 times the other, the smaller of got and exact counts only by its sign. */
  int shift = exponent - bracket.exponent;
  int octaves = shift > 200 ? shift - 200 : 0;
  double value = units * power_of_two(clamp_int(shift, -200, 200));
  if (shift < -200 && units != 0) {
    bracket.least = add_down(bracket.least, units > 0 ? -value : 0);
    bracket.most = add_up(bracket.most, units > 0 ? 0 : -value);
    value = 0;
  }
  Pair gap = exact_sum(bracket.size, -value);
  double least = add_down(gap.low, bracket.least);
  double most = add_up(gap.low, bracket.most);
  /* Ranks round up, so rounding the lower end up too loses nothing. */
  double short_most = add_up(gap.high, most);
  double over_most = add_up(-gap.high, -least);
  double smallest = larger_of(0, larger_of(add_up(gap.high, least), add_up(-gap.high, -most)));
  judgement->error = larger_of(0, larger_of(short_most, over_most));
  judgement->below = (short_most > over_most) != bracket.negative;
  judgement->least = rank_of(bracket.straddles ? smallest / 2 : smallest);
  judgement->most = rank_of(judgement->error);
  judgement->least += (Rank)octaves * RANKS_PER_OCTAVE;
  judgement->most += (Rank)octaves * RANKS_PER_OCTAVE;
  judgement->unit = bracket.exponent - format->precision + 1 + octaves;
  /* A zero result is off by exactly its whole size; a size held at 2^-250 units is not true. */
  judgement->size = units == 0                           ? judgement->error
                    : octaves || bracket.size < 0x1p-249 ? 0
                                                         : add_down(bracket.size, bracket.least);
}

SHARED_LARGE Judgement judge_bracket(const Measure *measure, const uint64_t *input, Bracket bracket,
                                     bool any_zero_sign, uint64_t got) {
  Due due;
  uint64_t expected;
  if (!bracket_expect(measure, &bracket, &due, &expected))
    return judgement_of(OUTCOME_UNDECIDED);
  Judgement judgement = judgement_of(outcome_of(measure, input, due, expected, got));
  if (judgement.outcome == OUTCOME_ZERO_SIGN && any_zero_sign)
    judgement.outcome = OUTCOME_MEASURED;
  if (judgement.outcome == OUTCOME_MEASURED) {
    judgement.steps = format_steps(&measure->output, got, expected);
    bracket_measure(&measure->output, bracket, got, &judgement);
  }
  /* Where the binade is in doubt the error may be off twofold, which would show in the sums. */
  if (judgement.most - judgement.least > RANKS_PER_ULP >> 14)
    return judgement_of(OUTCOME_UNDECIDED);
  return judgement;
}

/* Under flush to zero: the closer of two candidates, the first if they tie. */
SHARED Judgement judgement_closer(Judgement first, Judgement second) {
  if (first.outcome == OUTCOME_UNJUDGED)
    return first;
  if (first.outcome == OUTCOME_UNDECIDED || second.outcome >= OUTCOME_UNJUDGED)
    return judgement_of(OUTCOME_UNDECIDED);
  if (outcome_is_mismatch(second.outcome))
    return first;
  if (outcome_is_mismatch(first.outcome) || second.most < first.least)
    return second;
  if (first.most < second.least || (first.most == second.least && first.steps <= second.steps))
    return first;
  if (first.least == second.most && second.steps < first.steps)
    return second;
  if (first.steps != second.steps || first.outcome != second.outcome)
    return judgement_of(OUTCOME_UNDECIDED);
  first.least = second.least < first.least ? second.least : first.least;
  first.most = second.most < first.most ? second.most : first.most;
  first.error = INFINITY;
  return first;
}

/* Its arguments are values, so that the caller's stay in registers. */
SHARED_CALLED Judgement judge_fully(const Measure *measure, uint64_t x, uint64_t y, uint64_t z,
                                    uint64_t w, Estimate given, uint64_t got) {
  const uint64_t input[MAX_ARGUMENTS] = {x, y, z, w};
  const Estimate *estimate = &given;
  const Format *format = &measure->output;
  if (estimate->kind == ESTIMATE_UNKNOWN)
    return judgement_of(OUTCOME_UNDECIDED);
  if (estimate->kind == ESTIMATE_UNSPECIFIED)
    return judgement_of(OUTCOME_UNJUDGED);
  if (estimate->kind == ESTIMATE_NAN)
    return judgement_of(outcome_of(measure, input, DUE_NAN, 0, got));
  if (estimate->kind == ESTIMATE_INFINITE) {
    uint64_t expected = expected_overflow(measure, estimate->high < 0, true);
    return judgement_of(outcome_of(measure, input, DUE_INFINITE, expected, got));
  }
  Bracket bracket;
  if (!bracket_of(format, estimate, &bracket))
    return judgement_of(OUTCOME_UNDECIDED);
  if (!format->has_zero && (bracket.negative || bracket.lowest < format->emin))
    return judgement_of(OUTCOME_UNDECIDED);
  if (!measure->flush || bracket.lowest >= format->emin)
    return judge_bracket(measure, input, bracket, estimate->any_zero_sign, got);

  /* Below the smallest normal, either zero is a candidate too. */
  if (bracket.highest >= format->emin)
    return judgement_of(OUTCOME_UNDECIDED);
  if (format_is_zero(format, got))
    return judgement_of(OUTCOME_MEASURED);
  return judgement_closer(
      judge_bracket(measure, input, bracket, false, got),
      judge_bracket(measure, input, bracket_of_zero(format, false), false, got));
}

SHARED Judgement judge_estimate(const Measure *measure, const uint64_t *input,
                                const Estimate *estimate, uint64_t got) {
  if (estimate->kind == ESTIMATE_INTEGER)
    return judge_integer(&measure->output, estimate->code, got);
  if (estimate->kind == ESTIMATE_NAN && format_is_nan(&measure->output, got))
    return judgement_of(OUTCOME_MATCHED);
  Judgement judgement;
  if (estimate->kind == ESTIMATE_FINITE && judge_plainly(measure, estimate, got, &judgement))
    return judgement;
  return judge_fully(measure, input[0], input[1], input[2], input[3], *estimate, got);
}

#endif
