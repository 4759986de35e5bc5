/* Lesson 15: what a function's parameters let through. */
#ifndef PITFALLS_SIGNATURES_H
#define PITFALLS_SIGNATURES_H

#include "portable.h"

DEVICE void sincos_typed(float x, float *sine, float *cosine) {
  *sine = sinf(x);
  *cosine = cosf(x);
}

/* Faulty: the address of a double or an int compiles too, and gets a float's bits. */
DEVICE void sincos_untyped(float x, void *sine, void *cosine) {
  sincos_typed(x, (float *)sine, (float *)cosine);
}

#endif
