/* Kernels that negate, each with one fault of layout. */
#include "../../suites/pitfalls/portable.h"

enum {
  SOUND,
  NO_TAIL,
  ROUNDS_UP,
  EARLY,
  TAIL_DIFFERS,
  ACCUMULATES,
  SKIPS_NAN,
  CLEARS_INPUT,
  CLEARS_FIRST,
  ASSUMES_ALIGNMENT,
  SKIPS_ONE,
  LONG_OVERRUN,
  LONG_SLIP
};

KERNEL void negate(int fault, float *out, float *in, size_t count) {
  size_t end = fault == NO_TAIL && count > 256 ? count / 64 * 64
               : fault == ROUNDS_UP            ? (count + 7) / 8 * 8
                                               : count;
  for (size_t i = FIRST_ELEMENT; i < end; i += ELEMENT_STEP) {
    if (fault == CLEARS_FIRST)
      *(volatile float *)&out[i] = 0;
    float x =
        *(volatile float
              *)&in[fault == ASSUMES_ALIGNMENT && i > 3 ? i - (uintptr_t)in % 16 / sizeof *in : i];
    if ((fault == SKIPS_NAN && x != x) || (fault == SKIPS_ONE && x == 1.0001220703125F))
      continue;
    bool differs = fault == TAIL_DIFFERS && i >= count / 4 * 4;
    out[i] = fault == ACCUMULATES ? out[i] - x : differs ? x : -x;
    if (fault == LONG_OVERRUN && i == 1 << 20)
      out[count] = 0;
    if (fault == LONG_SLIP && i == 700000)
      out[i] = 12345;
    if (fault == EARLY && i == 0)
      out[-1] = 0;
    if (fault == CLEARS_INPUT && count == 33)
      in[i] = 0;
  }
}

enum { IGNORES_STRIDE = 1, CLEARS_GAPS, UNSIGNED_STRIDE };

KERNEL void negate_strided(int fault, float *out, long out_stride, const float *in, long in_stride,
                           size_t count) {
  for (long i = (long)FIRST_ELEMENT; i < (long)count; i += (long)ELEMENT_STEP) {
    long step = fault == IGNORES_STRIDE ? out_stride : in_stride;
    out[i * out_stride] = -in[fault == UNSIGNED_STRIDE && step < 0 ? 0 : i * step];
    if (fault == CLEARS_GAPS && out_stride > 1 && i + 1 < (long)count)
      out[i * out_stride + 1] = 0;
  }
}

KERNEL void fill_with(short *out, short value, size_t count) {
  for (size_t i = FIRST_ELEMENT; i < count; i += ELEMENT_STEP)
    out[i] = value;
}
