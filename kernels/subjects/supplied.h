/* Sound implementations of the functions that no math library has, so that each has a default
 * subject. They work in binary64 or in 64-bit integers. This text is compiled at run time, as C or
 * as CUDA, after <math.h> and <stdint.h> or their like. */
#ifndef ULPSCOPE_SUPPLIED_H
#define ULPSCOPE_SUPPLIED_H

#ifdef __CUDACC__
#define SUPPLIED static __device__ inline
#else
#define SUPPLIED static inline
#endif

/* A product whose second factor vanishes faster than the first grows. */
SUPPLIED double ulpscope_gated(double x, double gate) { return gate == 0 && x == x ? 0 : x * gate; }

SUPPLIED double ulpscope_sigmoid(double x) {
  double small = exp(-fabs(x));
  return (x >= 0 ? 1 : small) / (1 + small);
}

SUPPLIED double ulpscope_sigmoid_grad(double x) {
  double small = exp(-fabs(x));
  return small / ((1 + small) * (1 + small));
}

SUPPLIED double ulpscope_tanh_grad(double x) { return 4 * ulpscope_sigmoid_grad(2 * x); }

SUPPLIED double ulpscope_softplus(double x, double beta) {
  return (beta * x > 0 ? x : 0) + log1p(exp(-fabs(beta * x))) / beta;
}

SUPPLIED double ulpscope_softplus_grad(double x, double beta) { return ulpscope_sigmoid(beta * x); }
SUPPLIED double ulpscope_logsigmoid(double x) { return -ulpscope_softplus(-x, 1); }
SUPPLIED double ulpscope_logsigmoid_grad(double x) { return ulpscope_sigmoid(-x); }

SUPPLIED double ulpscope_leaky_relu(double x, double slope) {
  return x > 0 ? x : ulpscope_gated(x, slope);
}

SUPPLIED double ulpscope_leaky_relu_grad(double x, double slope) {
  return x > 0 ? 1 : x <= 0 ? slope : x;
}

SUPPLIED double ulpscope_elu(double x, double alpha) { return x > 0 ? x : alpha * expm1(x); }
SUPPLIED double ulpscope_elu_grad(double x, double alpha) { return x > 0 ? 1 : alpha * exp(x); }

SUPPLIED double ulpscope_gelu_quick(double x, double alpha) {
  return ulpscope_gated(x, ulpscope_sigmoid(alpha * x));
}

SUPPLIED double ulpscope_silu(double x) { return ulpscope_gelu_quick(x, 1); }

SUPPLIED double ulpscope_silu_grad(double x) {
  return ulpscope_sigmoid(x) + ulpscope_gated(x, ulpscope_sigmoid_grad(x));
}

SUPPLIED double ulpscope_gelu_quick_grad(double x, double alpha) {
  return ulpscope_silu_grad(alpha * x);
}

SUPPLIED double ulpscope_mish(double x) { return ulpscope_gated(x, tanh(ulpscope_softplus(x, 1))); }

SUPPLIED double ulpscope_mish_grad(double x) {
  double soft = ulpscope_softplus(x, 1);
  return tanh(soft) + ulpscope_gated(x, ulpscope_sigmoid(x) * ulpscope_tanh_grad(soft));
}

SUPPLIED double ulpscope_hardswish(double x) { return x <= -3 ? 0 : x >= 3 ? x : x * (x + 3) / 6; }

SUPPLIED double ulpscope_hardswish_grad(double x) {
  return x <= -3 ? 0 : x >= 3 ? 1 : (2 * x + 3) / 6;
}

/* The constant is 1/sqrt(2). */
SUPPLIED double ulpscope_normal(double x) { return erfc(x * -0.70710678118654752440) / 2; }
SUPPLIED double ulpscope_gelu(double x) { return ulpscope_gated(x, ulpscope_normal(x)); }

/* The constant is 1/sqrt(2 pi). */
SUPPLIED double ulpscope_gelu_grad(double x) {
  return ulpscope_normal(x) + ulpscope_gated(x, 0.39894228040143267794 * exp(-x * x / 2));
}

/* 2 sqrt(2/pi) (x + weight * 0.044715 x^3). Since (1 + tanh u) / 2 is sigmoid(2u), nothing cancels
 * in the left tail. */
SUPPLIED double ulpscope_gelu_cubic(double x, double weight) {
  return 1.59576912160573071176 * x * (1 + weight * 0.044715 * x * x);
}

SUPPLIED double ulpscope_gelu_tanh(double x) {
  return ulpscope_gated(x, ulpscope_sigmoid(ulpscope_gelu_cubic(x, 1)));
}

SUPPLIED double ulpscope_gelu_tanh_grad(double x) {
  double inner = ulpscope_gelu_cubic(x, 1);
  return ulpscope_sigmoid(inner) +
         ulpscope_gated(ulpscope_gelu_cubic(x, 3), ulpscope_sigmoid_grad(inner));
}

SUPPLIED double ulpscope_tan_grad(double x) { return 1 / (cos(x) * cos(x)); }
SUPPLIED double ulpscope_asin_grad(double x) { return 1 / sqrt((1 - x) * (1 + x)); }
SUPPLIED double ulpscope_acosh_grad(double x) { return 1 / sqrt(x - 1) / sqrt(x + 1); }

/* y - 1 may round, and so change whether it is whole or odd; the sign comes from y itself. */
SUPPLIED double ulpscope_pow_grad(double x, double y) {
  if (y == 0)
    return 0;
  if (x != x || (x < 0 && isfinite(x) && y != floor(y)))
    return NAN;
  double size = y * pow(fabs(x), y - 1);
  return signbit(x) && fmod(y, 2.0) == 0 ? -size : size;
}

SUPPLIED double ulpscope_logit(double x) {
  return x < 0.25 ? log(x) - log1p(-x) : log1p((2 * x - 1) / (1 - x));
}

SUPPLIED double ulpscope_logaddexp(double x, double y) {
  double gap = x == y ? 0 : fabs(x - y);
  return (x > y ? x : y) + log1p(exp(-gap));
}

/* Reflection, then the recurrence up to 20, where the asymptotic series is good to 2^-57. */
SUPPLIED double ulpscope_digamma(double x) {
  const double pi = 3.14159265358979323846;
  double sum = 0;
  if (x < 0) {
    double offset = x - round(x);
    if (offset == 0)
      return NAN;
    sum = fabs(offset) == 0.5 ? 0 : -pi / tan(pi * offset);
    x = 1 - x;
  }
  int steps = x < 20 ? 20 - (int)x : 0;
  for (int i = 0; i < steps; i++)
    sum -= 1 / (i ? x + i : x);
  x += steps;
  double t = 1 / (x * x);
  double tail = t * (1.0 / 12 - t * (1.0 / 120 - t * (1.0 / 252 - t * (1.0 / 240 - t / 132))));
  return sum + log(x) - 0.5 / x - tail;
}

SUPPLIED double ulpscope_round_prefer_ceil(double x) {
  double below = floor(x);
  return copysign(x - below >= 0.5 ? below + 1 : below, x);
}

SUPPLIED double ulpscope_mod_floored(double x, double y) {
  double rest = fmod(x, y);
  return rest == 0 ? copysign(0.0, y) : (rest < 0) != (y < 0) ? rest + y : rest;
}

/* The rounded quotient may have reached the next integer; the remainder's sign tells. */
SUPPLIED double ulpscope_floor_divide(double x, double y) {
  if (isinf(x) && y != 0)
    return NAN;
  double quotient = floor(x / y);
  double rest = quotient == 0 ? x : fma(-quotient, y, x);
  return (rest < 0 && y > 0) || (rest > 0 && y < 0) ? quotient - 1 : quotient;
}

SUPPLIED int64_t ulpscope_whole_mod_floored(int64_t x, int64_t y) {
  int64_t rest = y == 0 || y == -1 ? 0 : x % y;
  return rest != 0 && (rest < 0) != (y < 0) ? rest + y : rest;
}

SUPPLIED uint64_t ulpscope_whole_floor_divide(int64_t x, int64_t y) {
  if (y == 0 || y == -1)
    return 0 - (uint64_t)x;
  return (uint64_t)(x / y - (x % y != 0 && (x < 0) != (y < 0)));
}

SUPPLIED uint64_t ulpscope_whole_pow(uint64_t x, uint64_t y, bool x_negative, bool y_negative) {
  if (y_negative && (x_negative ? 0 - x : x) != 1)
    return 0;
  uint64_t power = 1;
  for (; y; y >>= 1, x *= x)
    power *= y & 1 ? x : 1;
  return power;
}

/* The binary64 root is within one of the answer. */
SUPPLIED uint64_t ulpscope_whole_sqrt(uint64_t x) {
  const uint64_t most = 0xffffffff;
  uint64_t root = (uint64_t)sqrt((double)x);
  root = root > most ? most : root;
  root -= root * root > x;
  return root + (root < most && (root + 1) * (root + 1) <= x);
}

/* binary64 holds e^x to the unit up to x = 30; the table goes on to the last that fits. */
SUPPLIED uint64_t ulpscope_whole_exp(uint64_t x) {
  const uint64_t powers[] = {29048849665247U,      78962960182680U,      214643579785916U,
                             583461742527454U,     1586013452313430U,    4311231547115195U,
                             11719142372802611U,   31855931757113756U,   86593400423993746U,
                             235385266837019985U,  639843493530054949U,  1739274941520501047U,
                             4727839468229346561U, 12851600114359308275U};
  return x <= 30 ? (uint64_t)exp((double)x) : x <= 44 ? powers[x - 31] : ~(uint64_t)0;
}

/* A count that is not masked shifts everything out once it leaves 0..bits-1. */
SUPPLIED uint64_t ulpscope_shl(uint64_t x, uint64_t count, unsigned bits, bool masked) {
  count &= masked ? bits - 1 : count;
  return count < bits ? x << count : 0;
}

SUPPLIED uint64_t ulpscope_shr(uint64_t x, uint64_t count, unsigned bits, bool masked,
                               bool negative) {
  uint64_t signs = 0 - (uint64_t)negative;
  count &= masked ? bits - 1 : count;
  return signs ^ (count < bits ? (x ^ signs) >> count : 0);
}

SUPPLIED uint64_t ulpscope_rotl(uint64_t x, uint64_t count, unsigned bits) {
  uint64_t mask = ~(uint64_t)0 >> (64 - bits);
  return (x << (count & (bits - 1)) | (x & mask) >> ((0 - count) & (bits - 1))) & mask;
}

#undef SUPPLIED
#endif
