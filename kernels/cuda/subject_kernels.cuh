/* The kernel that runs a binary32 subject of one argument over consecutive inputs. NVRTC or nvcc
 * compiles it with the subject's flags, so it holds no floating-point arithmetic. The source that
 * includes it first defines
 *
 *   __device__ unsigned ulpscope_subject(unsigned x);   // bits in, bits out
 *
 * Memory traffic bounds a sweep, and most outputs repeat or count up. So a segment whose outputs
 * form an arithmetic progression is stored as its first term and step alone. Nothing is lost.
 * With no `outputs` it stores no results, and so times the subject's arithmetic. */
#ifndef ULPSCOPE_SUBJECT_KERNELS_CUH
#define ULPSCOPE_SUBJECT_KERNELS_CUH

/* One CUDA block of 8 warps serves a span of up to 65536 inputs. A warp serves 32 segments of 256,
 * and a lane two groups of four in each: at 4 * lane and at 128 + 4 * lane. */
enum : unsigned { ULPSCOPE_STORED = 0x80000000U }; /* the step of a segment that is stored whole */

#ifndef ULPSCOPE_LAYOUT_ONLY
extern "C" __global__ void __launch_bounds__(256)
    ulpscope_blocks(const uint2 *spans, uint4 *outputs, uint2 *progressions) {
  const unsigned first = spans[blockIdx.x].x;
  const unsigned last = spans[blockIdx.x].y - 1;
  const unsigned lane = threadIdx.x % 32;
  const unsigned warp_start = threadIdx.x / 32 * 8192;
  uint2 progression = {0, 0};
#pragma unroll 1
  for (unsigned segment = 0; segment < 32 && warp_start + segment * 256 <= last; segment++) {
    const unsigned index = warp_start + segment * 256 + 4 * lane;
    unsigned got[8];
#pragma unroll
    for (unsigned j = 0; j < 8; j++) {
      const unsigned at = index + j % 4 + j / 4 * 128;
      got[j] = ulpscope_subject(first + (at < last ? at : last));
    }
    const unsigned start = __shfl_sync(~0U, got[0], 0);
    unsigned step = __shfl_sync(~0U, got[1], 0) - start;
    unsigned differs = step == ULPSCOPE_STORED;
#pragma unroll
    for (unsigned j = 0; j < 8; j++)
      differs |= got[j] ^ (start + (4 * lane + j % 4 + j / 4 * 128) * step);
    if (__any_sync(~0U, differs) && outputs) {
      uint4 *slot = outputs + (size_t)blockIdx.x * 16384 + index / 4;
      slot[0] = make_uint4(got[0], got[1], got[2], got[3]);
      slot[32] = make_uint4(got[4], got[5], got[6], got[7]);
      step = ULPSCOPE_STORED;
    }
    if (lane == segment)
      progression = make_uint2(start, step);
  }
  progressions[blockIdx.x * 256 + threadIdx.x] = progression;
}
#endif

#endif
