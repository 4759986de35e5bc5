description: "One case for each view of a report, and for each verdict"
target: cpu
cases:
  - {function: [exp, log, tanh], dtype: f32, samples: 2^16, max_ulp: 4}
  - {function: [exp, log], dtype: [f16, bf16, e4m3], max_steps: 1}
  - {function: exp, dtype: f64, samples: 2^12, measure_only: true}
  - {function: pow, dtype: f32, samples: 2^16, measure_only: true}
  - {function: sqrt, dtype: f16, max_steps: 0}
  - {function: floor, dtype: f16}
  - {function: sin, dtype: f32, range: "-3:3", samples: 2^16, max_ulp: 2, max_abs: 1e-6, name: taylor,
     expr: "x * (1 - x*x/6 * (1 - x*x/20 * (1 - x*x/42 * (1 - x*x/72))))"}
  - {function: tanh, dtype: bf16, max_ulp: 2, expr: "(expf(2*x) - 1) / (expf(2*x) + 1)"}
  - {function: cos, dtype: f16, range: "1:2", max_ulp: 1, expr: "NAN"}
  - {function: expm1, dtype: f16, max_ulp: 1, name: naive, expr: "expf(x) - 1",
     waivers: [{range: "-0.01:0.01", reason: "Cancels near 0"}]}
  - {function: shr, dtype: i8, expr: "(uint8_t)x >> (y & 7)"}
  - {function: erf, dtype: f32, max_ulp: 1, expr: "erff(x) +"}
  - {function: "=1+1 <img src=x onerror=alert(1)> 'q'", ref: "2*x", dtype: e5m2, max_ulp: 1,
     expr: "3 * x /* </script><!-- */"}
