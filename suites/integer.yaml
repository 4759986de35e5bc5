description: Integer and bool arithmetic, bit operations, shifts, rotates and casts
skip_missing: true
dtype: [i8, i16, i32, i64, u8, u16, u32, u64]
cases:
  - function: [add, sub, mul, div, rem, floor_divide, mod_floored, true_divide, pow, sqrt, exp,
               select, fill, bitand, bitor, bitxor, shl, shr, rotl, rotr]
  - {function: [shl, shr], shifts: out}
  - {function: [shl, shr], shifts: masked}
  - {function: [add, sub, mul, select, fill, bitand, bitor, bitxor], dtype: bool}
  - {function: cast, dtype: [i32, i64, u32, u64], out_dtype: [f16, bf16, f32, f64, i8, u16]}
  - {function: cast, dtype: [f32, f64], out_dtype: [i8, i32, i64, u8, u32, u64], rounding: zero}
