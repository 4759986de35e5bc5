description: Activations, their derivatives and casts in the small formats
skip_missing: true
cases:
  - function: [relu, leaky_relu, elu, selu, sigmoid, logsigmoid, silu, softplus, mish, hardswish,
               gelu, gelu_tanh, gelu_quick, tanh, exp,
               relu_grad, leaky_relu_grad, elu_grad, selu_grad, sigmoid_grad, logsigmoid_grad,
               silu_grad, softplus_grad, mish_grad, hardswish_grad, gelu_grad, gelu_tanh_grad,
               gelu_quick_grad, tanh_grad]
    dtype: [f16, bf16, e4m3, e5m2]

  - function: cast
    dtype: [f32, f16, bf16]
    out_dtype: [tf32, f16, bf16, e4m3, e5m2, e4m3fnuz, e5m2fnuz, e2m3, e3m2, e2m1]

  - {function: cast, dtype: [f32, f16, bf16], out_dtype: [e4m3, e5m2], saturate: true}
  - {function: cast, dtype: [f32, bf16], out_dtype: e8m0, rounding: [zero, up]}

  - function: cast
    dtype: [f16, bf16, e4m3, e5m2, e4m3fnuz, e5m2fnuz, e2m3, e3m2, e2m1, e8m0]
    out_dtype: f32
