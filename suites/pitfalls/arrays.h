/* Lessons 6, 9 and 10: kernels whose arithmetic is right, and whose indexing may not be. */
#ifndef PITFALLS_ARRAYS_H
#define PITFALLS_ARRAYS_H

#include "portable.h"

enum { OPERATION_EXP, OPERATION_LOG };

DEVICE float operate(int operation, float x) {
  return operation == OPERATION_EXP ? expf(x) : logf(x);
}

DEVICE int64_t offset_of(size_t element, const int64_t *strides, const int64_t *shape) {
  return (int64_t)element / shape[1] * strides[0] + (int64_t)element % shape[1] * strides[1];
}

KERNEL void transform(int operation, float *out, const int64_t *out_strides, const float *in,
                      const int64_t *in_strides, const int64_t *shape) {
  for (size_t i = FIRST_ELEMENT; i < (size_t)(shape[0] * shape[1]); i += ELEMENT_STEP)
    out[offset_of(i, out_strides, shape)] = operate(operation, in[offset_of(i, in_strides, shape)]);
}

DEVICE int has_no_gaps(const int64_t *strides, const int64_t *shape) {
  return (strides[0] == shape[1] && strides[1] == 1) || (strides[0] == 1 && strides[1] == shape[0]);
}

/* Faulty: the shortcut for arrays without gaps forgets that their orders may differ. */
KERNEL void transform_assuming_order(int operation, float *out, const int64_t *out_strides,
                                     const float *in, const int64_t *in_strides,
                                     const int64_t *shape) {
  int flat = has_no_gaps(out_strides, shape) && has_no_gaps(in_strides, shape);
  for (size_t i = FIRST_ELEMENT; i < (size_t)(shape[0] * shape[1]); i += ELEMENT_STEP)
    out[flat ? (int64_t)i : offset_of(i, out_strides, shape)] =
        operate(operation, in[flat ? (int64_t)i : offset_of(i, in_strides, shape)]);
}

KERNEL void negate(float *out, const float *in, size_t count) {
  for (size_t i = FIRST_ELEMENT; i < count; i += ELEMENT_STEP)
    out[i] = -in[i];
}

void launch(float *out, const float *in, size_t count) {
  LAUNCH(negate, (unsigned)((count + 1023) / 1024), 1024, out, in, count);
}

/* Faulty: grid and block are swapped, which does no harm until there are over 1024 blocks. */
void launch_swapped(float *out, const float *in, size_t count) {
  LAUNCH(negate, 1024, (unsigned)((count + 1023) / 1024), out, in, count);
}

KERNEL void copy(int32_t *out, const int32_t *in, size_t count) {
  for (size_t i = FIRST_ELEMENT; i < count; i += ELEMENT_STEP)
    out[i] = in[i];
}

/* Faulty: it counts 4-byte words as if each element took 8 bytes. */
KERNEL void copy_as_wide(int32_t *out, const int32_t *in, size_t count) {
  for (size_t i = FIRST_ELEMENT; i < count * sizeof(int64_t) / sizeof *out; i += ELEMENT_STEP)
    out[i] = in[i % count];
}

#endif
