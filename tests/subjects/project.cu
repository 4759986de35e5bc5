// A small project of the kind that users test: host headers, templates and overloads in namespaces,
// a half type of its own, and host launchers.
#include <cmath>
#include <type_traits>

namespace project {

struct Half {
  float value;
  __device__ explicit operator float() const { return value; }
};

static __device__ Half tripled(float x) { return {3 * x}; }

__device__ inline unsigned thread_index() { return blockIdx.x * blockDim.x + threadIdx.x; }

template <class T> __global__ void twice(T *out, const T *x, unsigned n) {
  static_assert(std::is_arithmetic<T>::value, "a number");
  if (thread_index() < n)
    out[thread_index()] = 2 * x[thread_index()];
}
template __global__ void twice(float *, const float *, unsigned);
template __global__ void twice(double *, const double *, unsigned);

__global__ void offset(size_t n, const float *x, float by, float *out) {
  for (size_t i = thread_index(); i < n; i += gridDim.x * blockDim.x)
    out[i] = x[i] + by;
}

__global__ void offset(size_t n, const double *x, double by, double *out) {
  for (size_t i = thread_index(); i < n; i += gridDim.x * blockDim.x)
    out[i] = x[i] - by;
}

void launch(float *out, const float *x, unsigned n) {
  twice<<<(n + 1023) / 1024, 1024>>>(out, x, n);
}

void launch_too_wide(float *out, const float *x, unsigned n) { twice<<<1, 2048>>>(out, x, n); }

} // namespace project

extern "C" __global__ void scale(float *out, const float *x, const long *shape, const long *to,
                                 const long *from, float by) {
  long row = project::thread_index() / shape[1], column = project::thread_index() % shape[1];
  if (row < shape[0])
    out[row * to[0] + column * to[1]] = by * x[row * from[0] + column * from[1]];
}

extern "C" __global__ void set(short *out, short value, int n) {
  if (project::thread_index() < n)
    out[project::thread_index()] = value;
}

extern "C" void launch_from_c(float *out, const float *x, size_t n) { project::launch(out, x, n); }
