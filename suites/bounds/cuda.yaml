# NVIDIA's documented bounds for CUDA's math library. NVIDIA says that they come from tests and are
# not guaranteed. Its "ulp" is the distance from the correctly rounded result, which is steps here.
#
# The first entry that fits a subject gives its limits. Results outside the entry's ranges are only
# shown, as are all those of an entry with no limit.

- names: [x/y]
  dtype: f32
  flags: [prec-div=false, use_fast_math]
  max_steps: 2
  source: &t17 "CUDA C++ Programming Guide 13.0, ch. 17 Table 17"

- names: [1/x]
  dtype: f32
  flags: [prec-div=false, use_fast_math]
  max_steps: 1
  source: *t17

- names: [sqrtf]
  dtype: f32
  flags: [prec-sqrt=false, use_fast_math]
  max_steps: 1
  source: *t17

- names: [x+y, x-y, x*y, x/y, 1/x, sqrtf, fmaf, frexpf, ldexpf, scalblnf, logbf, ilogbf,
          fmodf, remainderf, remquof, modff, fdimf, truncf, roundf, rintf, nearbyintf, ceilf,
          floorf, lrintf, lroundf, llrintf, llroundf]
  dtype: f32
  max_steps: 0
  source: *t17

- names: [cbrtf, rcbrtf, expm1f, logf, log2f, log1pf, sinpif, cospif, sincospif]
  dtype: f32
  max_steps: 1
  source: *t17

- names: [rsqrtf, rhypotf, rnorm3df, rnorm4df, expf, exp2f, exp10f, log10f, sinf, cosf, sincosf,
          asinf, acosf, atanf, coshf, tanhf, erff, erfinvf]
  dtype: f32
  max_steps: 2
  source: *t17

- names: [hypotf, norm3df, norm4df, atan2f, sinhf, asinhf, atanhf]
  dtype: f32
  max_steps: 3
  source: *t17

- names: [tanf, acoshf, powf, erfcf, erfcinvf, erfcxf]
  dtype: f32
  max_steps: 4
  source: *t17

- names: [normcdff, normcdfinvf, tgammaf]
  dtype: f32
  max_steps: 5
  source: *t17

- names: [cyl_bessel_i0f, cyl_bessel_i1f]
  dtype: f32
  max_steps: 6
  source: *t17

- names: [fabsf, fmaxf, fminf]
  dtype: f32
  max_steps: 0
  source: &t46 "CUDA Programming Guide 13.1, sec. 5.5 Table 46"

- names: [nextafterf, copysignf]
  dtype: f32
  max_steps: 0
  source: &t53 "CUDA Programming Guide 13.1, sec. 5.5 Table 53"

- names: [lgammaf]
  dtype: f32
  limits: [{range: -inf:-10.001, max_steps: 6}, {range: -2.264:inf, max_steps: 6}]
  source: *t17

- names: [j0f, j1f, y0f, y1f]
  dtype: f32
  limits:
    - {range: -0x1.fffffffffffffp2:0x1.fffffffffffffp2, max_steps: 9}
    - {range: -inf:-8, max_abs: 2.2e-6}
    - {range: 8:inf, max_abs: 2.2e-6}
  source: *t17

- names: [jnf]
  dtype: f32
  range: [128:128, all]
  max_abs: 2.2e-6
  source: *t17

- names: [ynf]
  dtype: f32
  range: [0:2147483647, all]
  max_steps: "abs(y) < x ? ceil(2 + 2.5*x) : 0"
  max_abs: "abs(y) < x ? 0 : 2.2e-6"
  source: *t17

- names: [x+y, x-y, x*y, x/y, 1/x, sqrt, fma, frexp, ldexp, scalbln, logb, ilogb, fmod,
          remainder, remquo, modf, fdim, trunc, round, rint, nearbyint, ceil, floor, lrint, lround,
          llrint, llround]
  dtype: f64
  max_steps: 0
  source: &t18 "CUDA C++ Programming Guide 13.0, ch. 17 Table 18"

- names: [rsqrt, cbrt, rcbrt, rhypot, rnorm3d, rnorm4d, exp, exp2, exp10, expm1, log, log2, log10,
          log1p, cosh, tanh]
  dtype: f64
  max_steps: 1
  source: *t18

- names: [hypot, norm3d, norm4d, sin, cos, tan, sincos, sinpi, cospi, sincospi, asin, acos, atan,
          atan2, sinh, atanh, pow, erf]
  dtype: f64
  max_steps: 2
  source: *t18

- names: [asinh, acosh]
  dtype: f64
  max_steps: 3
  source: *t18

- names: [erfcx]
  dtype: f64
  max_steps: 4
  source: *t18

- names: [erfc, erfinv, normcdf]
  dtype: f64
  max_steps: 5
  source: *t18

- names: [erfcinv, cyl_bessel_i0, cyl_bessel_i1]
  dtype: f64
  max_steps: 6
  source: *t18

- names: [normcdfinv]
  dtype: f64
  max_steps: 8
  source: *t18

- names: [tgamma]
  dtype: f64
  max_steps: 10
  source: *t18

- names: [fabs, fmax, fmin]
  dtype: f64
  max_steps: 0
  source: *t46

- names: [nextafter, copysign]
  dtype: f64
  max_steps: 0
  source: *t53

- names: [lgamma]
  dtype: f64
  limits: [{range: -inf:-23.0001, max_steps: 4}, {range: -2.2637:inf, max_steps: 4}]
  source: *t18

- names: [j0, j1, y0, y1]
  dtype: f64
  limits:
    - {range: -0x1.fffffffffffffp2:0x1.fffffffffffffp2, max_steps: 7}
    - {range: -inf:-8, max_abs: 5e-12}
    - {range: 8:inf, max_abs: 5e-12}
  source: *t18

- names: [jn]
  dtype: f64
  range: [128:128, all]
  max_abs: 5e-12
  source: *t18

- names: [yn]
  dtype: f64
  range: [0:2147483647, all]
  max_abs: "abs(y) > 1.5*x ? 5e-12 : inf"
  source: *t18

- names: [__habs, __hfma, __hmax, __hmin]
  dtype: [f16, bf16]
  max_steps: 0
  source: *t46

- names: [hexp, hexp2, hlog, hlog10, hlog2]
  dtype: [f16, bf16]
  max_steps: 0
  source: &t47 "CUDA Programming Guide 13.1, sec. 5.5 Table 47"

- names: [hsqrt]
  dtype: [f16, bf16]
  max_steps: 0
  source: &t48 "CUDA Programming Guide 13.1, sec. 5.5 Table 48"

- names: [hsin, hcos]
  dtype: [f16, bf16]
  max_steps: 0
  source: &t49 "CUDA Programming Guide 13.1, sec. 5.5 Table 49"

- names: [htanh]
  dtype: [f16, bf16]
  max_steps: 0
  source: &t50 "CUDA Programming Guide 13.1, sec. 5.5 Table 50"

- names: [hceil, hfloor, htrunc, hrint]
  dtype: [f16, bf16]
  max_steps: 0
  source: &t52 "CUDA Programming Guide 13.1, sec. 5.5 Table 52"

- names: [hrcp, hexp10, hrsqrt]
  dtype: [f16, bf16]
  max_steps: 0
  source: &t56 "CUDA Programming Guide 13.1, sec. 5.5 Table 56"

- names: [htanh_approx]
  dtype: [f16, bf16]
  max_steps: 1
  source: *t56

- names: [__fadd_rn, __fadd_rz, __fadd_ru, __fadd_rd, __fsub_rn, __fsub_rz, __fsub_ru, __fsub_rd,
          __fmul_rn, __fmul_rz, __fmul_ru, __fmul_rd, __fmaf_rn, __fmaf_rz, __fmaf_ru, __fmaf_rd,
          __frcp_rn, __frcp_rz, __frcp_ru, __frcp_rd, __fsqrt_rn, __fsqrt_rz, __fsqrt_ru,
          __fsqrt_rd, __fdiv_rn, __fdiv_rz, __fdiv_ru, __fdiv_rd, __frsqrt_rn]
  dtype: f32
  rounding: [nearest, zero, up, down]
  max_steps: 0
  source: &t21 "CUDA C++ Programming Guide 13.0, ch. 17 Table 21"

- names: [__dadd_rn, __dadd_rz, __dadd_ru, __dadd_rd, __dsub_rn, __dsub_rz, __dsub_ru, __dsub_rd,
          __dmul_rn, __dmul_rz, __dmul_ru, __dmul_rd, __fma_rn, __fma_rz, __fma_ru, __fma_rd,
          __ddiv_rn, __ddiv_rz, __ddiv_ru, __ddiv_rd, __drcp_rn, __drcp_rz, __drcp_ru, __drcp_rd,
          __dsqrt_rn, __dsqrt_rz, __dsqrt_ru, __dsqrt_rd]
  dtype: f64
  rounding: [nearest, zero, up, down]
  max_steps: 0
  source: &t22 "CUDA C++ Programming Guide 13.0, ch. 17 Table 22"

- names: [__fdividef]
  dtype: f32
  limits:
    - {range: [all, -0x1p126:-0x1p-126], max_steps: 2}
    - {range: [all, 0x1p-126:0x1p126], max_steps: 2}
  source: *t21

- names: [__expf]
  dtype: f32
  max_steps: 2 + floor(abs(1.173*x))
  source: *t21

- names: [__exp10f]
  dtype: f32
  max_steps: 2 + floor(abs(2.97*x))
  source: *t21

- names: [__logf]
  dtype: f32
  limits:
    - {range: -inf:0x1.fffffep-2, max_steps: 3}
    - {range: 0.5:2, max_abs: 2^-21.41}
    - {range: 0x1.000002p1:inf, max_steps: 3}
  source: *t21

- names: [__log2f]
  dtype: f32
  limits:
    - {range: -inf:0x1.fffffep-2, max_steps: 2}
    - {range: 0.5:2, max_abs: 2^-22}
    - {range: 0x1.000002p1:inf, max_steps: 2}
  source: *t21

- names: [__log10f]
  dtype: f32
  limits:
    - {range: -inf:0x1.fffffep-2, max_steps: 3}
    - {range: 0.5:2, max_abs: 2^-24}
    - {range: 0x1.000002p1:inf, max_steps: 3}
  source: *t21

- names: [__sinf]
  dtype: f32
  range: -3.14159265358979:3.14159265358979
  max_abs: 2^-21.41
  source: *t21

- names: [__cosf]
  dtype: f32
  range: -3.14159265358979:3.14159265358979
  max_abs: 2^-21.19 # the 13.1 guide gives 2^-21.41
  source: *t21

- names: [__sincosf]
  dtype: f32
  output: sin
  range: -3.14159265358979:3.14159265358979
  max_abs: 2^-21.41
  source: *t21

- names: [__sincosf]
  dtype: f32
  output: cos
  range: -3.14159265358979:3.14159265358979
  max_abs: 2^-21.19
  source: *t21

- names: [__tanhf]
  dtype: f32
  max_rel: 2^-11
  source: *t21

- names: [__tanf, __powf]
  dtype: f32
  source: *t21
