/* The careful judge with twins. It is a module of its own, loaded only when a case needs it. */
#include "kernels/cuda/careful_kernel.cuh"

cudaError_t launch_careful_with_twins(const Brief *brief, const Chunk *chunk, cudaStream_t stream) {
  careful_kernel<true><<<chunk->count, THREADS, 0, stream>>>(*brief, *chunk);
  return cudaGetLastError();
}
