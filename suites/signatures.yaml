description: "Wrongly typed calls of CUDA's math functions must not compile; needs NVRTC, but no GPU"
target: cuda
signatures: true
checks_only: true
function: [sin, cos, tan, asin, acos, atan, atan2, sinh, cosh, tanh, asinh, acosh, atanh,
           sinpi, cospi, sincos, sincospi]
dtype: [f32, f64]
