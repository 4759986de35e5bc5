# C libraries document no bound that they guarantee, so only what IEEE 754 requires is here.
- names: [x+y, x-y, x*y, x/y, 1/x, sqrt, sqrtf, fma, fmaf, remainder, remainderf]
  dtype: [f32, f64]
  rounding: [nearest, zero, up, down]
  max_steps: 0
  source: IEEE 754-2019, sections 5.3.1 and 5.4.1

- names: [fabs, fabsf, copysign, copysignf, ldexp, ldexpf, scalbln, scalblnf, logb, logbf, ilogb,
          ilogbf, nextup, nextupf, nextdown, nextdownf]
  dtype: [f32, f64]
  rounding: [nearest, zero, up, down]
  max_steps: 0
  source: IEEE 754-2019, sections 5.3.1, 5.3.3 and 5.5.1
