description: "A tutorial: faulty kernels, which fail, each beside a sound one; for cuda and cpu"
# The sources are in pitfalls/. Each subject is named for its lesson in docs/findings.md.
samples: 2^16
cases:
  # 1. A guard against log(0). It fails until it is declared to be intended.
  - {name: 1-faulty, function: log, include: pitfalls/scalars.h, expr: log_guarded(x), max_ulp: 2}
  - {name: 1-sound, function: log, expr: logf(x), max_ulp: 2}
  - name: 1-declared
    function: log
    include: pitfalls/scalars.h
    expr: log_guarded(x)
    declare: {at: 0, value: log(1e-5)}
    max_ulp: 2

  # 2. A rotate made of two shifts of a signed value.
  - {name: 2-faulty, function: rotl, dtype: i32, include: pitfalls/integers.h,
     expr: "rotate_signed(x, y)"}
  - {name: 2-sound, function: rotl, dtype: i32, include: pitfalls/integers.h,
     expr: "rotate_bits(x, y)"}

  # 3. Ties that are to go toward +inf.
  - {name: 3-faulty, function: round_prefer_ceil, expr: roundf(x)}
  - {name: 3-sound, function: round_prefer_ceil, include: pitfalls/scalars.h,
     expr: round_ties_up(x)}

  # 4. Two routes for f16, each on every input.
  - {name: 4-faulty, function: exp, dtype: f16, include: pitfalls/halves.h,
     expr: exp_in_half(x), max_steps: 1}
  - {name: 4-sound, function: exp, dtype: f16, include: pitfalls/halves.h,
     expr: exp_through_float(x), max_steps: 1}

  # 5. An integer power, by way of float.
  - {name: 5-faulty, function: pow, dtype: i32, range: ["0:100000000", "0:30"],
     include: pitfalls/integers.h, expr: "power_through_float(x, y)"}
  - {name: 5-sound, function: pow, dtype: i32, range: ["0:100000000", "0:30"],
     include: pitfalls/integers.h, expr: "power_by_squaring(x, y)"}

  # 6. An operation picked by number, over strided matrices, perhaps in place.
  - name: 6-faulty
    function: exp
    include: pitfalls/arrays.h
    kernel: transform_assuming_order
    args: OPERATION_EXP, out, out_strides, x, x_strides, shape
    layout: all
    max_ulp: 3
  - name: 6-sound
    function: exp
    include: pitfalls/arrays.h
    kernel: transform
    args: OPERATION_EXP, out, out_strides, x, x_strides, shape
    layout: all
    max_ulp: 3

  # 7. Templates and overloads in namespaces, tested as they stand.
  - {name: 7-faulty, function: sqrt, include: pitfalls/templates.hpp,
     kernel: "tensor::hasty::square_root<T>", max_steps: 0}
  - {name: 7-sound, function: sqrt, dtype: [f32, f64], include: pitfalls/templates.hpp,
     kernel: "tensor::square_root", max_steps: 0}

  # 8. pow on doubles that calls the float function.
  - {name: 8-faulty, function: pow, dtype: f64, samples: 2^12, expr: "(double)powf(x, y)",
     max_ulp: 3}
  - {name: 8-sound, function: pow, dtype: f64, samples: 2^12, expr: "pow(x, y)", max_ulp: 3}

  # 9. A launch with its grid and block swapped. The sweep's few points do not reach the fault.
  - {name: 9-faulty, function: neg, range: "1:1.001", include: pitfalls/arrays.h,
     launcher: launch_swapped, max_steps: 0}
  - {name: 9-sound, function: neg, range: "1:1.001", include: pitfalls/arrays.h,
     launcher: launch, max_steps: 0}

  # 10. A size reckoned for the wrong type.
  - {name: 10-faulty, function: fill, dtype: i32, include: pitfalls/arrays.h,
     kernel: copy_as_wide}
  - {name: 10-sound, function: fill, dtype: i32, include: pitfalls/arrays.h, kernel: copy}

  # 11. Derivatives from the double angle.
  - {name: 11-faulty, function: tan_grad, range: "-4:4", expr: 2 / (1 + cosf(2 * x)), max_ulp: 16}
  - {name: 11-sound, function: tan_grad, range: "-4:4", include: pitfalls/scalars.h,
     expr: tan_slope(x), max_ulp: 16}
  - {name: 11-faulty, function: tanh_grad, expr: 2 / (1 + coshf(2 * x)), max_ulp: 16}
  - {name: 11-sound, function: tanh_grad, include: pitfalls/scalars.h, expr: tanh_slope(x),
     max_ulp: 16}

  # 12. Moves, which must keep every bit.
  - {name: 12-faulty, function: select, dtype: i64, expr: "(T)(x ? (double)y : (double)z)"}
  - {name: 12-faulty, function: select, dtype: f32, expr: "x * y + !x * z"}
  - {name: 12-faulty, function: fill, dtype: f64, expr: "(T)(float)x"}
  - {name: 12-sound, function: select, dtype: [i8, i16, i32, i64, f16, bf16, f32, f64],
     samples: 2^12, expr: "x ? y : z"}
  - {name: 12-sound, function: fill, dtype: [u8, u64, bf16, f64], samples: 2^12, expr: x}

  # 13. Functors over two types, held to NumPy's rule of promotion.
  - {name: 13-faulty, function: add, dtype: ["i32:f32", "u32:i32"], promotion: numpy,
     include: pitfalls/templates.hpp, expr: "tensor::AddAsInC<TX, TY>()(x, y)", max_steps: 0}
  - {name: 13-sound, function: add, dtype: ["i32:f32", "u32:i32"], promotion: numpy,
     include: pitfalls/templates.hpp, expr: "tensor::Add<TX, TY>()(x, y)", max_steps: 0}

  # 14. Integer operations with a meaning of their own, and ones that C leaves unspecified.
  - {name: 14-faulty, function: sub, dtype: bool, expr: x && y}
  - {name: 14-sound, function: sub, dtype: bool, expr: x != y}
  - {name: 14-faulty, function: div, dtype: i32, expr: "(T)((float)x / (float)y)"}
  - {name: 14-sound, function: div, dtype: i32, expr: x / y}
  - {name: 14-faulty, function: shl, dtype: u32, shifts: out, expr: x << (y & 31)}
  - {name: 14-sound, function: shl, dtype: u32, shifts: out, expr: "y < 32 ? x << y : 0"}
  - {name: 14-unspecified, function: shl, dtype: u32, expr: x << y}
  - {name: 14-unspecified, function: rem, dtype: i32, expr: x % y}

  # 15. Outputs that take any pointer. Only the compiler is asked.
  - {name: 15-faulty, function: sincos, signatures: true, checks_only: true,
     include: pitfalls/signatures.h, expr: "sincos_untyped(x, &out0, &out1)"}
  - {name: 15-sound, function: sincos, signatures: true, checks_only: true,
     include: pitfalls/signatures.h, expr: "sincos_typed(x, &out0, &out1)"}
