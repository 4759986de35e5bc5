description: "A first look: common functions in four formats, in under a minute on two cores"
function: [exp, exp2, exp10, expm1, log, log2, log10, log1p, sqrt, cbrt, sin, cos, tan, asin, acos,
           atan, sinh, cosh, tanh, asinh, acosh, atanh, erf, erfc, floor, ceil, round, rint, trunc]
cases:
  - {dtype: f32, samples: 2^22}
  - {dtype: f64, samples: 2^20, function: [exp, log, sqrt, sin, tanh, erf]}
  - {dtype: [f16, bf16], function: [exp, log, sqrt, sin, tanh, erf]}
  - {dtype: f32, samples: 2^20, function: [pow, atan2, hypot]}
