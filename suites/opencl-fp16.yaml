description: OpenCL's built-in functions in f16 arithmetic, on a device with cl_khr_fp16
target: opencl
impl: fp16
function: all
dtype: f16
samples: 2^24
# The specification lets a device flush subnormals in f16.
subnormals: flush
