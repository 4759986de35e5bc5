/* Lessons 2 and 5: integer operations. */
#ifndef PITFALLS_INTEGERS_H
#define PITFALLS_INTEGERS_H

#include "portable.h"

/* Faulty: >> on a negative value shifts in ones. The counts are not reduced either, so what
 * happens at 0, at 32 or more and below 0 depends on the target. */
DEVICE int32_t rotate_signed(int32_t value, int32_t count) {
  return (int32_t)((uint32_t)value << count) | value >> (32 - count);
}

DEVICE int32_t rotate_bits(int32_t value, int32_t count) {
  uint32_t bits = (uint32_t)value;
  uint32_t places = (uint32_t)count & 31;
  return (int32_t)(bits << places | bits >> (-places & 31));
}

/* Faulty: a float holds only 24 bits. */
DEVICE int32_t power_through_float(int32_t base, int32_t exponent) {
  return (int32_t)rintf(powf((float)base, (float)exponent));
}

/* For an exponent that is not negative. It wraps, as integer arithmetic does. */
DEVICE int32_t power_by_squaring(int32_t base, int32_t exponent) {
  uint32_t power = 1;
  for (uint32_t square = (uint32_t)base; exponent > 0; exponent >>= 1, square *= square)
    if (exponent & 1)
      power *= square;
  return (int32_t)power;
}

#endif
