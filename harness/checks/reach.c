#include "harness/checks/reach.h"

#include "reference/formats.h"

Span format_ordinals(const Format *format) {
  if (!format_is_float(format))
    return (Span){0, format_mask(format)};
  uint64_t top = format->largest + (format->specials == SPECIALS_IEEE);
  return (Span){format->sign ? format->sign - top : 0, format->sign + top};
}

static const Range *range_of(const Case *tested, int argument) {
  const Range *given = &tested->sampling.ranges[argument];
  return given->bounded || tested->sampling.listed ? given : &tested->problem->usual[argument];
}

static bool is_safe(const Case *tested, const uint64_t *input) {
  const Measure *measure = &tested->problem->measure;
  for (int a = 0; a < measure->arity; a++)
    if (!range_holds(range_of(tested, a), &measure->inputs[a], input[a]))
      return false;
  return measure->arity < 2 || !problem_traps(tested->problem, input);
}

bool reach_allows(const Case *tested, const uint64_t *input) {
  return !tested->sampling.listed && is_safe(tested, input);
}

static uint64_t draw_evenly(Random *random, const Format *format, const Range *range) {
  Span span = range->bounded
                  ? (Span){format_ordinal(format, range->low), format_ordinal(format, range->high)}
                  : format_ordinals(format);
  return format_code_at(format, span_size(span) ? random_code(random, span) : random_next(random));
}

static uint64_t draw_float(Random *random, const Format *format, const Range *range) {
  static const double SPECIALS[] = {0, INFINITY, NAN, 1};
  int kind = random_between(random, 0, 15);
  if (kind >= 10 || !format->sign)
    return draw_evenly(random, format, range);
  double value = 1 + random_fraction(random);
  value = kind == 0 && format->specials != SPECIALS_NONE
              ? SPECIALS[random_below(random, G_N_ELEMENTS(SPECIALS))]
              : ldexp(value, random_between(random, -4, 4));
  return format_from_double(format, random_below(random, 2) ? value : -value, ROUND_NEAREST);
}

/* Every bit length is as likely as any other, but for more small numbers: counts and exponents. */
static uint64_t draw_integer(Random *random, const Format *format) {
  int most = random_below(random, 3) ? format->bits : MIN(format->bits, 5);
  int length = random_between(random, 1, most);
  uint64_t code = random_next(random) >> (64 - length);
  return format->sign && random_below(random, 4) == 0 ? ~code & format_mask(format) : code;
}

static void draw_input(const Case *tested, Random *random, uint64_t *input) {
  const Measure *measure = &tested->problem->measure;
  for (int a = 0; a < measure->arity; a++) {
    const Format *format = &measure->inputs[a];
    const Range *range = range_of(tested, a);
    input[a] =
        format_is_float(format) ? draw_float(random, format, range) : draw_integer(random, format);
    if (!range_holds(range, format, input[a]))
      input[a] = draw_evenly(random, format, range);
  }
}

GArray *reach_draw(const Case *tested, size_t count) {
  const GArray *listed = tested->sampling.listed;
  GArray *inputs = inputs_new();
  Random random = random_from(0);
  size_t tries = listed ? MIN(listed->len, count) : 4 * count;
  for (size_t i = 0; i < tries && inputs->len < count; i++) {
    uint64_t input[MAX_ARGUMENTS] = {0};
    if (listed)
      memcpy(input, inputs_at(listed, i * listed->len / tries), sizeof input);
    else
      draw_input(tested, &random, input);
    if (is_safe(tested, input))
      g_array_append_vals(inputs, input, 1);
  }
  return inputs;
}
