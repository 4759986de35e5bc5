# NVIDIA's documented bounds for PTX's approximate instructions, read as those of cuda.yaml are.

- names: [div.approx]
  dtype: f32
  limits:
    - {range: [all, -0x1p126:-0x1p-126], max_ulp: 2}
    - {range: [all, 0x1p-126:0x1p126], max_ulp: 2}
  source: PTX ISA 9.1/9.2 sec. 9.7.3.8

- names: [div.full]
  dtype: f32
  max_ulp: 2
  source: PTX ISA 9.1/9.2 sec. 9.7.3.8

- names: [rcp.approx]
  dtype: f32
  max_ulp: 1
  source: PTX ISA 9.1/9.2 sec. 9.7.3.13

- names: [sqrt.approx]
  dtype: f32
  range: 0x1p-149:0x1.fffffep127
  max_rel: 2^-23
  source: PTX ISA 9.1/9.2 sec. 9.7.3.15

- names: [rsqrt.approx]
  dtype: f32
  range: 0x1p-149:0x1.fffffep127
  max_rel: 2^-22.9
  source: PTX ISA 9.1/9.2 sec. 9.7.3.16

- names: [sin.approx]
  dtype: f32
  limits: &within_2pi_and_100pi
    - {range: -6.28318530717958:6.28318530717958, max_abs: 2^-20.5}
    - {range: -314.159265358979:314.159265358979, max_abs: 2^-14.7}
  source: PTX ISA 9.1/9.2 sec. 9.7.3.18

- names: [cos.approx]
  dtype: f32
  limits: *within_2pi_and_100pi
  source: PTX ISA 9.1/9.2 sec. 9.7.3.19

- names: [lg2.approx]
  dtype: f32
  limits:
    - {range: 0x1p-149:0.5, max_rel: 2^-22}
    - {range: 0x1.000002p-1:0x1.fffffep0, max_abs: 2^-22}
    - {range: 2:0x1.fffffep127, max_rel: 2^-22}
  source: PTX ISA 9.1/9.2 sec. 9.7.3.20

- names: [ex2.approx]
  dtype: f32
  max_steps: 2
  source: PTX ISA 9.1/9.2 sec. 9.7.3.21

- names: [tanh.approx]
  dtype: f32
  max_rel: 2^-11
  source: PTX ISA 9.1/9.2 sec. 9.7.3.22

- names: [tanh.approx]
  dtype: f16
  max_abs: 2^-10.987
  source: PTX ISA 9.1/9.2 sec. 9.7.4.9

- names: [tanh.approx]
  dtype: bf16
  max_abs: 2^-8
  source: PTX ISA 9.1/9.2 sec. 9.7.4.9

# No result can meet a relative bound below the smallest normal, where these two ranges end.
- names: [ex2.approx]
  dtype: f16
  range: -14:inf
  max_rel: 2^-9.9
  source: PTX ISA 9.1/9.2 sec. 9.7.4.10

- names: [ex2.approx]
  dtype: bf16
  range: -126:inf
  max_rel: 2^-7
  source: PTX ISA 9.1/9.2 sec. 9.7.4.10
