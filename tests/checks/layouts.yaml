function: neg
samples: 4096
max_steps: 0
include: layout_kernels.h
kernel: negate
cases:
  - {name: sound, args: "SOUND, out, x, n", layout: all}
  - {name: no-tail, args: "NO_TAIL, out, x, n"}
  - {name: unchecked, args: "NO_TAIL, out, x, n", layout: none}
  - {name: rounds-up, args: "ROUNDS_UP, out, x, n"}
  - {name: long-overrun, args: "LONG_OVERRUN, out, x, n", range: "1:2"}
  - {name: long-slip, args: "LONG_SLIP, out, x, n", range: "1:2"}
  - {name: early, args: "EARLY, out, x, n"}
  - {name: tail-differs, args: "TAIL_DIFFERS, out, x, n"}
  - {name: skips-nan, args: "SKIPS_NAN, out, x, n"}
  - {name: skips-one, args: "SKIPS_ONE, out, x, n", range: "1:1.5", samples: 2^23}
  - {name: clears-input, args: "CLEARS_INPUT, out, x, n"}
  - {name: accumulates, args: "ACCUMULATES, out, x, n", range: "1:1.0001"}
  - {name: never-in-place, args: "CLEARS_FIRST, out, x, n"}
  - {name: in-place, args: "CLEARS_FIRST, out, x, n", layout: in-place}
  - {name: never-misaligned, args: "ASSUMES_ALIGNMENT, out, x, n"}
  - {name: misaligned, args: "ASSUMES_ALIGNMENT, out, x, n", layout: [in-place, misaligned]}
  - {name: strided, kernel: negate_strided, args: "0, out, out_stride, x, x_stride, n", layout: all}
  - {name: one-stride, kernel: negate_strided, args: "IGNORES_STRIDE, out, out_stride, x, x_stride, n"}
  - {name: gaps, kernel: negate_strided, args: "CLEARS_GAPS, out, out_stride, x, x_stride, n"}
  - {name: reversed, kernel: negate_strided, layout: reversed,
     args: "UNSIGNED_STRIDE, out, out_stride, x, x_stride, n"}
  - {name: by-value, function: fill, dtype: i16, range: "0:99", kernel: fill_with,
     args: "out, x_value, n"}
