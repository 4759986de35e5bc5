description: The project's gate on itself
# IEEE 754 fixes every bit of these subjects, whatever the C library. So a difference from the
# baseline is a change in ulpscope's own inputs, reference or measure.
target: cpu
baseline: gate.baseline.yaml
flags: -ffp-contract=off
cases:
  - {function: sqrt, dtype: [f32, f64], samples: 2^20}
  - {function: [add, div], dtype: f32, rounding: [nearest, up], samples: 2^18}
  - {function: rotl, dtype: u8}

  - function: exp
    name: taylor
    expr: 1 + x*(1 + x*(0.5f + x*(1/6.f + x*(1/24.f + x/120))))
    range: 0.0625:0.125
    max_ulp: 1

  - function: sin
    name: taylor
    dtype: f64
    expr: x - x*x*x*(1/6. - x*x*(1/120. - x*x/5040))
    range: 0x1p-10:0x1p-5
    samples: 2^20
    max_ulp: 1

  - function: hypot
    name: naive
    expr: sqrtf(x*x + y*y)
    range: [1:16, 1:16]
    samples: 2^20
    max_ulp: 2

  - function: softsign
    ref: x / (1 + abs(x))
    name: direct
    dtype: bf16
    expr: x / (1 + fabsf(x))
    range: 0.001:1000
    max_steps: 1
