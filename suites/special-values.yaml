description: "Every function at its special and notable inputs: zeros, infinities, NaNs, poles, thresholds"
# A sample always holds those inputs, so a small one is little else.
function: all
dtype: [f32, f64, f16, bf16]
samples: 1024
