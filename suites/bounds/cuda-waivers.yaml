# Inputs at which CUDA breaks its own documented bound, or gets a special value wrong. An entry is
#
#   - names: [expf]            # as in cuda.yaml and cuda-ptx.yaml
#     dtype: f32
#     waivers:
#       - {at: 0x1.8p3, reason: "What is wrong, and in which toolkit it was seen"}
#       - {range: 1:2, example: 1.5, reason: "..."}
#
# Another toolkit may not need a waiver, so one of these that is not needed does not fail its case.

- names: [lgamma]
  dtype: f64
  waivers:
    - at: -0x1.15c53e4f15091p+1
      reason: "5 steps where 4 are documented, just above the interval with no bound (CUDA 13.0)"

- names: [rnorm4d]
  dtype: f64
  waivers:
    - at: [-0x1.e885eb8p-3, -0x1.2f26444p-7, 0x1.6ad976fffffffp+0, 0x1.6fd55dp+0]
      reason: "2 steps where 1 is documented (CUDA 13.0)"

- names: [ynf]
  dtype: f32
  waivers:
    - range: [0:0, 0x1p-149:7.1e-5]
      example: [0, 0x1p-149]
      reason: "Y0 is large here, and a step or two is over the documented 2.2e-6 (CUDA 13.0)"

- names: [yn]
  dtype: f64
  waivers:
    - range: [2:2147483647, 3.5e-309:1e-308]
      example: [2, 5e-309]
      reason: "Gives the finite Y1 where the result overflows (CUDA 13.0)"
    - range: [2:2147483647, 0:0]
      example: [2, -0.0]
      reason: "Gives +inf at -0, where -inf is due (CUDA 13.0)"

- names: [jnf]
  dtype: f32
  waivers:
    - range: [128:128, -1.72e-13:1.72e-13]
      example: [128, 0]
      reason: "Gives NaN where the result is zero (CUDA 13.0)"

- names: [jn]
  dtype: f64
  waivers:
    - range: [128:128, -6.9e-15:6.9e-15]
      example: [128, 0]
      reason: "Gives NaN where the result is zero (CUDA 13.0)"

- names: [__log10f]
  dtype: f32
  waivers:
    - {range: 0.5135485:0.552734, example: 0.51354855, reason: &log10 "Up to 1.09 times the documented 2^-24 (H100)"}
    - {range: 1.786612:1.79022, example: 1.7866123, reason: *log10}
    - {range: 1.905367:1.906248, example: 1.9053675, reason: *log10}

- names: [cos.approx]
  dtype: f32
  waivers:
    - {range: 4.736933:5.05143, example: 4.7369332, reason: &cos "Up to 1.06 times the documented 2^-20.5 (H100)"}
    - {range: -5.05143:-4.736933, example: -4.7369332, reason: *cos}

- names: [tanh.approx]
  dtype: bf16
  waivers:
    - {at: 0.74609375, reason: &tanh "1.0001 times the documented 2^-8 (H100)"}
    - {at: -0.74609375, reason: *tanh}

# These breaches are scattered over every binade. The cuda suite also holds both to 2 steps.
- names: [div.approx, div.full]
  dtype: f32
  waivers:
    - range: [-inf:inf, -inf:inf]
      example: [0x1.abf212p-115, 0x1.abf8ccp-112]
      reason: "Up to 2.13 ULP where 2 are documented, though within 2 steps (H100)"
