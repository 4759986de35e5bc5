description: OpenCL's built-in functions, held to the bounds of its specification
target: opencl
function: [add, sub, mul, div, rcp, fma, sqrt, rsqrt, cbrt, hypot, pow, pown, powr, rootn,
           exp, exp2, exp10, expm1, log, log2, log10, log1p, logb, ilogb, ldexp, frexp, modf,
           sin, cos, tan, sincos, sinpi, cospi, tanpi, asin, acos, atan, atan2,
           asinpi, acospi, atanpi, atan2pi, degrees, radians, sinh, cosh, tanh, asinh, acosh, atanh,
           erf, erfc, tgamma, ceil, floor, trunc, round, rint, fabs, copysign, fdim, fmax, fmin,
           maxmag, minmag, fmod, remainder, remquo, nextafter]
samples: 2^24
cases:
  # The specification lets a device flush subnormals in f32.
  - {dtype: f32, subnormals: flush}
  - {dtype: f64}
  - function: [cos, div, exp, exp2, exp10, log, log2, log10, powr, rcp, rsqrt, sin, sqrt, tan]
    dtype: f32
    impl: [half, native]
    subnormals: flush
