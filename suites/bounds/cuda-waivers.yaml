# Inputs at which CUDA breaks its own documented bound, or gets a special value wrong. An entry is
#
#   - names: [expf]            # as in cuda.yaml and cuda-ptx.yaml
#     dtype: f32
#     waivers:
#       - {at: 0x1.8p3, reason: "What is wrong, and in which toolkit it was seen"}
#       - {range: 1:2, example: 1.5, reason: "..."}
#
# Another toolkit may not need a waiver, so one of these that is not needed does not fail its case.
[]
