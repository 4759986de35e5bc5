/* Lesson 4: two routes for f16. On cpu an f16 argument arrives as a float. */
#ifndef PITFALLS_HALVES_H
#define PITFALLS_HALVES_H

#include "portable.h"

/* Faulty: x log2(e) is rounded to 11 bits, and the exponential magnifies that error. */
#ifdef __CUDACC__
#include <cuda_fp16.h>

DEVICE __half exp_in_half(__half x) { return hexp2(__hmul(x, __float2half(1.442695F))); }
#else
DEVICE float to_11_bits(float x) {
  int exponent = 0;
  float fraction = frexpf(x, &exponent);
  return ldexpf(rintf(ldexpf(fraction, 11)), exponent - 11);
}

DEVICE float exp_in_half(float x) { return exp2f(to_11_bits(x * to_11_bits(1.442695F))); }
#endif

/* Sound: the result is rounded to f16 only at the end. */
DEVICE float exp_through_float(float x) { return expf(x); }

#endif
