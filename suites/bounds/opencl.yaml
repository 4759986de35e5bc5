# The bounds of the OpenCL C specification's full profile, for its scalar math functions. Its ULP is
# measured from the exact value. The results of an entry with no limit are only shown.

- names: [x+y, x-y, x*y, ceil, fdim, floor, fma, ldexp, rint, round, trunc]
  dtype: f32
  max_steps: 0
  source: &f32 "OpenCL C Specification v3.0.19 sec. 7.4 (table-ulp-float-math), full profile"

- names: [copysign, fabs, fmax, fmin, fmod, frexp, ilogb, logb, maxmag, minmag, modf, nextafter,
          remainder, remquo]
  dtype: f32
  max_ulp: 0
  source: *f32

- names: [cbrt, degrees, log1p, radians, rsqrt]
  dtype: f32
  max_ulp: 2
  source: *f32

- names: [1/x, x/y]
  dtype: f32
  max_ulp: 2.5
  source: *f32

- names: [exp, exp2, exp10, expm1, log, log2, log10, sqrt]
  dtype: f32
  max_ulp: 3
  source: *f32

- names: [acos, asin, acosh, asinh, cos, cosh, cospi, hypot, sin, sincos, sinh, sinpi]
  dtype: f32
  max_ulp: 4
  source: *f32

- names: [acospi, asinpi, atan, atanpi, atanh, tan, tanh]
  dtype: f32
  max_ulp: 5
  source: *f32

- names: [atan2, atan2pi, tanpi]
  dtype: f32
  max_ulp: 6
  source: *f32

- names: [erfc, erf, pow, pown, powr, rootn, tgamma]
  dtype: f32
  max_ulp: 16
  source: *f32

- names: [half_divide, half_exp, half_exp2, half_exp10, half_log, half_log2, half_log10, half_powr,
          half_recip, half_rsqrt, half_sqrt]
  dtype: f32
  max_ulp: 8192
  source: *f32

# Their definitions admit no larger argument.
- names: [half_cos, half_sin, half_tan]
  dtype: f32
  range: -65536:65536
  max_ulp: 8192
  source: *f32

- names: [lgamma, native_cos, native_divide, native_exp, native_exp2, native_exp10, native_log,
          native_log2, native_log10, native_powr, native_recip, native_rsqrt, native_sin,
          native_sqrt, native_tan]
  dtype: f32
  source: *f32

- names: [x+y, x-y, x*y, 1/x, x/y, ceil, fdim, floor, fma, ldexp, rint, round, sqrt, trunc]
  dtype: f64
  max_steps: 0
  source: &f64 "OpenCL C Specification v3.0.19 sec. 7.4 (table-ulp-double), full profile"

- names: [copysign, fabs, fmax, fmin, fmod, frexp, ilogb, logb, maxmag, minmag, modf, nextafter,
          remainder, remquo]
  dtype: f64
  max_ulp: 0
  source: *f64

- names: [cbrt, degrees, log1p, radians, rsqrt]
  dtype: f64
  max_ulp: 2
  source: *f64

- names: [exp, exp2, exp10, expm1, log, log2, log10]
  dtype: f64
  max_ulp: 3
  source: *f64

- names: [acos, asin, acosh, asinh, cos, cosh, cospi, hypot, sin, sincos, sinh, sinpi]
  dtype: f64
  max_ulp: 4
  source: *f64

- names: [acospi, asinpi, atan, atanpi, atanh, tan, tanh]
  dtype: f64
  max_ulp: 5
  source: *f64

- names: [atan2, atan2pi, tanpi]
  dtype: f64
  max_ulp: 6
  source: *f64

- names: [erfc, erf, pow, pown, powr, rootn, tgamma]
  dtype: f64
  max_ulp: 16
  source: *f64

- names: [x+y, x-y, x*y, ceil, fdim, floor, fma, ldexp, rint, round, trunc]
  dtype: f16
  max_steps: 0
  source: &f16 "OpenCL C Specification v3.0.19 sec. 7.4 (table-ulp-half-math), full profile"

- names: [copysign, fabs, fmax, fmin, fmod, frexp, ilogb, logb, maxmag, minmag, modf, nextafter,
          remainder, remquo]
  dtype: f16
  max_ulp: 0
  source: *f16

- names: [1/x, x/y, rsqrt]
  dtype: f16
  max_ulp: 1
  source: *f16

- names: [sqrt]
  dtype: f16
  max_ulp: 1.5
  source: *f16

- names: [acos, acosh, acospi, asin, asinh, asinpi, atan, atanh, atanpi, atan2, atan2pi, cbrt, cos,
          cosh, cospi, degrees, exp, exp2, exp10, expm1, hypot, log, log2, log10, log1p, radians,
          sin, sincos, sinh, sinpi, tanh, tanpi]
  dtype: f16
  max_ulp: 2
  source: *f16

- names: [tan]
  dtype: f16
  max_ulp: 2.5
  source: *f16

- names: [erfc, erf, pow, pown, powr, rootn, tgamma]
  dtype: f16
  max_ulp: 4
  source: *f16
