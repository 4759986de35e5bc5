/* Lessons 1, 3 and 11: functions of one float. */
#ifndef PITFALLS_SCALARS_H
#define PITFALLS_SCALARS_H

#include "portable.h"

/* Faulty: keeps -inf out of a loss, and so answers another question at zero. */
DEVICE float log_guarded(float x) { return logf(x == 0 ? 1e-5F : x); }

/* Sound. floorf(x + 0.5f) is not: the sum rounds up just below 0.5, and a zero loses its sign. */
DEVICE float round_ties_up(float x) {
  float nearest = roundf(x);
  return x - nearest == 0.5F ? copysignf(nearest + 1, x) : nearest;
}

/* Sound: a sum of two positive terms cannot cancel, as 1 + cos 2x does at each pole. */
DEVICE float tan_slope(float x) {
  float tangent = tanf(x);
  return 1 + tangent * tangent;
}

/* Sound: cosh 2x overflows while the result is still a number, and cosh x only well after. */
DEVICE float tanh_slope(float x) {
  float secant = 1 / coshf(x);
  return secant * secant;
}

#endif
