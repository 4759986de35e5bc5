description: Every function in every dtype that the target has, at the default budgets
skip_missing: true
cases:
  - {function: all, dtype: [f32, f64, f16, bf16]}
  - suite: ml
  - suite: integer
