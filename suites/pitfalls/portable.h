/* Lets one source serve both targets: nvcc makes kernels of it, and a C compiler plain loops. */
#ifndef PITFALLS_PORTABLE_H
#define PITFALLS_PORTABLE_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __CUDACC__
#define DEVICE __device__ inline
#define KERNEL __global__
#define FIRST_ELEMENT ((size_t)blockIdx.x * blockDim.x + threadIdx.x)
#define ELEMENT_STEP ((size_t)gridDim.x * blockDim.x)
#define LAUNCH(kernel, grid, block, ...) kernel<<<grid, block>>>(__VA_ARGS__)
#else
#define DEVICE inline __attribute__((always_inline))
#define KERNEL
#define FIRST_ELEMENT 0
#define ELEMENT_STEP 1
/* Like a GPU, this runs nothing if a block has more than 1024 threads. */
#define LAUNCH(kernel, grid, block, ...) ((block) <= 1024 ? kernel(__VA_ARGS__) : (void)0)
#endif

#endif
