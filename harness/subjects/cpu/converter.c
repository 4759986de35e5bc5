#include "harness/subjects/cpu/converter.h"

#include "harness/subjects/cpu/loops.h"

static uint64_t convert_steps(const Converter *converter, uint64_t code) {
  const Format *from = &converter->from;
  for (int i = 0; i < converter->step_count; i++) {
    code = convert_code(&converter->steps[i], from, code);
    from = &converter->steps[i].to;
  }
  return code;
}

static void run_general(const Converter *converter, const void *from, void *to, size_t count) {
  const Format *last = &converter->steps[converter->step_count - 1].to;
  for (size_t i = 0; i < count; i++)
    format_store(last, to, i, convert_steps(converter, format_load(&converter->from, from, i)));
}

static void run_table(const Converter *converter, const void *from, void *to, size_t count) {
  const uint32_t *table = converter->table;
  if (converter->from.bytes == 1)
    for (size_t i = 0; i < count; i++)
      ((uint32_t *)to)[i] = table[((const uint8_t *)from)[i]];
  else
    for (size_t i = 0; i < count; i++)
      ((uint32_t *)to)[i] = table[((const uint16_t *)from)[i]];
}

/* The usual arithmetic conversions make int of narrower integers, which then wrap back. */
static void run_wrap(const Converter *converter, const void *from, void *to, size_t count) {
  const uint32_t *whole = from;
  if (converter->steps[0].to.bytes == 1)
    for (size_t i = 0; i < count; i++)
      ((uint8_t *)to)[i] = (uint8_t)whole[i];
  else
    for (size_t i = 0; i < count; i++)
      ((uint16_t *)to)[i] = (uint16_t)whole[i];
}

SHARED void narrow_singles(const Converter *converter, const void *from, void *to, size_t count) {
  const Conversion how = converter->steps[0];
  const uint32_t *bits = from;
  if (how.to.bytes == 2) {
#pragma omp simd
    for (size_t i = 0; i < count; i++)
      ((uint16_t *)to)[i] = (uint16_t)convert_single(&how, bits[i]);
  } else if (how.to.bytes == 1) {
#pragma omp simd
    for (size_t i = 0; i < count; i++)
      ((uint8_t *)to)[i] = (uint8_t)convert_single(&how, bits[i]);
  } else {
#pragma omp simd
    for (size_t i = 0; i < count; i++)
      ((uint32_t *)to)[i] = convert_single(&how, bits[i]) << how.to.padding;
  }
}

static void run_single(const Converter *converter, const void *from, void *to, size_t count) {
  narrow_singles(converter, from, to, count);
}

#ifdef __x86_64__
/* AVX2 is the first x86 instruction set that shifts each lane by its own count. */
__attribute__((target("avx2")))
#endif
static void
run_single_wide(const Converter *converter, const void *from, void *to, size_t count) {
  narrow_singles(converter, from, to, count);
}

static uint64_t convert_quadruple(const Conversion *how, uint64_t high, uint64_t low) {
  const int field = (int)(high >> 48 & 0x7fff);
  const bool has_fraction = (high << 16 | low) != 0;
  Unpacked value = {.negative = high >> 63,
                    .exponent = field - 16383,
                    .leading = (uint64_t)1 << 63 | high << 15 | low >> 49,
                    .trailing = low << 15};
  if (field == 0x7fff)
    return has_fraction ? convert_nan(&how->to) : convert_overflow(how, value.negative, true);
  /* A subnormal is taken for a normal of like size: both lie far below every format. */
  return field || has_fraction ? convert_value(how, &value, how->wrap_floats)
                               : convert_zero(&how->to, value.negative);
}

static void run_quadruple(const Converter *converter, const void *from, void *to, size_t count) {
  const uint64_t *halves = from;
  const Conversion *how = &converter->steps[0];
  for (size_t i = 0; i < count; i++)
    format_store(&how->to, to, i, convert_quadruple(how, halves[2 * i + 1], halves[2 * i]));
}

static void tabulate(Converter *converter) {
  const size_t count = (size_t)1 << 8 * converter->from.bytes;
  g_autofree void *inputs = g_malloc(count * converter->from.bytes);
  for (size_t i = 0; i < count; i++)
    format_store(&converter->from, inputs, i, i);
  converter->table = g_new(uint32_t, count);
  run_general(converter, inputs, converter->table, count);
}

void converter_init(Converter *converter, const Format *from, const Conversion *steps, int count) {
  *converter = (Converter){.run = run_quadruple, .step_count = count};
  memcpy(converter->steps, steps, (size_t)count * sizeof *steps);
  if (!from)
    return;
  const Format *to = &steps[count - 1].to;
  const bool is_word = count == 1 && from->bits == 32;
  converter->from = *from;
  converter->run = run_general;
  if (from->bytes <= 2 && to->bytes == 4) {
    tabulate(converter);
    converter->run = run_table;
  } else if (is_word && format_is_float(from) && convert_is_narrow(to)) {
    converter->run = widest_vector_bytes() > 16 ? run_single_wide : run_single;
  } else if (is_word && !format_is_float(from) && !format_is_float(to) && !steps->saturate &&
             (to->bits == 8 || to->bits == 16)) {
    converter->run = run_wrap;
  }
}

void converter_clear(Converter *converter) { g_clear_pointer(&converter->table, g_free); }
