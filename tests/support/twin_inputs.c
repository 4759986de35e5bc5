#include "tests/support/twin_inputs.h"

#include "reference/formats.h"

static uint64_t random_word(GRand *random) {
  uint64_t high = g_rand_int(random);
  return high << 32 | g_rand_int(random);
}

static uint64_t integer_code(GRand *random, const Format *format, Flavour flavour) {
  uint64_t step = (uint64_t)g_rand_int_range(random, -2, 3);
  int place = g_rand_int_range(random, 0, format->bits);
  uint64_t power = (uint64_t)1 << place;
  switch (flavour) {
  case FLAVOUR_BITS:
    return random_word(random);
  case FLAVOUR_MODERATE:
    return (uint64_t)g_rand_int_range(random, -40, 140);
  case FLAVOUR_SHORT:
    return (uint64_t)g_rand_int_range(random, -4, 9);
  case FLAVOUR_SPARSE:
    return random_word(random) >> (63 - place);
  case FLAVOUR_CLOSE:
    return (g_rand_boolean(random) ? power : 0 - power) + step;
  default:
    return (g_rand_boolean(random) ? format->sign : 0) + step;
  }
}

static uint64_t special_code(GRand *random, const Format *format) {
  uint64_t normal = (uint64_t)1 << (format->precision - 1);
  const uint64_t codes[] = {0, 1, normal, format->largest, format->largest + 1, format_nan(format)};
  const double values[] = {1, 2, 0.5, 3};
  int pick = g_rand_int_range(random, 0, G_N_ELEMENTS(codes) + G_N_ELEMENTS(values));
  return pick < (int)G_N_ELEMENTS(codes)
             ? codes[pick]
             : format_from_double(format, values[pick - G_N_ELEMENTS(codes)], ROUND_NEAREST);
}

static uint64_t float_code(GRand *random, const Format *format, Flavour flavour) {
  if (flavour == FLAVOUR_BITS)
    return random_word(random);
  uint64_t sign = g_rand_boolean(random) ? format->sign : 0;
  if (flavour == FLAVOUR_SPECIAL)
    return special_code(random, format) | sign;
  double size = g_rand_int_range(random, 1, 2 << g_rand_int_range(random, 0, 7));
  int exponent = g_rand_int_range(random, -5, 2);
  if (flavour == FLAVOUR_MODERATE) {
    size = g_rand_double_range(random, 1, 2);
    exponent = g_rand_int_range(random, -8, 8);
  } else if (flavour == FLAVOUR_SPARSE) {
    exponent = g_rand_int_range(random, format->emin - format->precision, format->emax - 1);
  }
  uint64_t code = format_from_double(format, ldexp(size, exponent), ROUND_ZERO) | sign;
  return code + (flavour == FLAVOUR_CLOSE ? (uint64_t)g_rand_int_range(random, -3, 4) : 0);
}

void twin_input(GRand *random, const Measure *measure, Flavour flavour, uint64_t *input) {
  bool any_float = false;
  for (int a = 0; a < measure->arity; a++)
    any_float |= format_is_float(&measure->inputs[a]);
  memset(input, 0, MAX_ARGUMENTS * sizeof *input);
  for (int a = 0; a < measure->arity; a++) {
    const Format *format = &measure->inputs[a];
    Flavour own =
        flavour == FLAVOUR_MIXED ? (Flavour)g_rand_int_range(random, 0, FLAVOUR_MIXED) : flavour;
    if (format_is_float(format))
      input[a] = float_code(random, format, own);
    else if (any_float && flavour != FLAVOUR_MIXED && flavour != FLAVOUR_SHORT)
      input[a] =
          integer_code(random, format, own == FLAVOUR_SPECIAL ? FLAVOUR_SHORT : FLAVOUR_MODERATE);
    else
      input[a] = integer_code(random, format, own);
    if (flavour == FLAVOUR_CLOSE && a > 0 && g_str_equal(format->name, format[-1].name) &&
        g_rand_boolean(random))
      input[a] = input[a - 1] + (uint64_t)g_rand_int_range(random, -3, 4);
    input[a] &= format_mask(format);
  }
}
