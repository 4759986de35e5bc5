/* The quick judge's kernel. A warp takes one span, in the segments of subject_kernels.cuh. */
#include "kernels/cuda/gather.cuh"
#include "kernels/quick.h"

#define ULPSCOPE_LAYOUT_ONLY
#include "kernels/cuda/subject_kernels.cuh"

constexpr unsigned SEGMENT = 256;
constexpr unsigned HELD = SEGMENT / LANES; /* the points that a lane holds at once */

static __device__ unsigned held_index(unsigned j) { return j % 4 + j / 4 * (SEGMENT / 2); }

/* One warp's span. */
struct Span {
  uint32_t start; /* the index of its first point in the block */
  uint32_t first; /* that point's input */
  uint32_t count;
  const uint4 *stored;
  uint2 progression; /* of the segment with this lane's number */
};

static __device__ void load_segment(const Span &span, uint32_t index, uint32_t (&got)[HELD]) {
  const uint32_t start = __shfl_sync(~0U, span.progression.x, index / SEGMENT);
  const uint32_t step = __shfl_sync(~0U, span.progression.y, index / SEGMENT);
  if (step != ULPSCOPE_STORED) {
    UNROLL
    for (unsigned j = 0; j < HELD; j++)
      got[j] = start + (index % SEGMENT + held_index(j)) * step;
    return;
  }
  UNROLL
  for (unsigned j = 0; j < HELD; j += 4) {
    uint32_t at = index + held_index(j);
    uint4 four = at < span.count ? __ldcs(span.stored + at / 4) : uint4{};
    got[j] = four.x, got[j + 1] = four.y, got[j + 2] = four.z, got[j + 3] = four.w;
  }
}

template <Quick QUICK, bool DIRECTED>
static __device__ bool try_tame(const Local &local, uint32_t code, const uint32_t (&got)[HELD],
                                QuickSums *sums, SharedHistogram *histogram) {
  Tame tame = tame_start();
  int32_t errors[HELD];
  const double place = quick_place(&local, QUICK, code);
  UNROLL
  for (unsigned j = 0; j < HELD; j++) {
    uint64_t digits = quick_digits(quick_reference(&local, QUICK, place + held_index(j)));
    errors[j] = quick_tame(&local, DIRECTED, Digits{uint32_t(digits >> 32), uint32_t(digits)},
                           got[j], &tame);
  }
  if (!tame_holds(&local, &tame))
    return false;
  sums_add_tame(sums, &local, DIRECTED, &tame);
  UNROLL
  for (unsigned j = 0; j < HELD; j++)
    histogram->add(tame_bin(errors[j]));
  return true;
}

template <Quick QUICK, bool DIRECTED>
static __device__ void judge_span(const Measure &measure, const Chunk &chunk, const Tile *tile,
                                  const Span &span, QuickSums *sums, SharedHistogram *histogram) {
  const Local local = quick_prepare(tile, QUICK, &measure, span.first);
  uint32_t predicted = 0;
#pragma unroll 1
  for (uint32_t segment = 0; segment < span.count; segment += SEGMENT) {
    const uint32_t index = segment + 4 * (threadIdx.x % LANES);
    const uint32_t code = span.first + index;
    uint32_t got[HELD];
    load_segment(span, index, got);

    if (segment + SEGMENT <= span.count) {
      uint32_t surprise = QUICK > QUICK_LINE || (QUICK != QUICK_NAN && !local.predicts);
      if (QUICK <= QUICK_LINE) {
        UNROLL
        for (unsigned j = 0; j < HELD; j++)
          surprise |= quick_surprise(&local, QUICK, code + held_index(j), got[j]);
      }
      if (!surprise || (QUICK >= QUICK_LINE && local.tame &&
                        try_tame<QUICK, DIRECTED>(local, code, got, sums, histogram))) {
        predicted += surprise ? 0 : HELD;
        UNROLL
        for (unsigned j = 0; j < HELD; j++)
          sums->fingerprint +=
              fingerprint_narrow(code + held_index(j), QUICK == QUICK_NAN ? FLOAT_NAN : got[j]);
        continue;
      }
    }

    /* One copy of this long loop body; shifting `got` along keeps it in registers. */
#pragma unroll 1
    for (unsigned j = 0; j < HELD && index + held_index(j) < span.count; j++) {
      const uint32_t input = code + held_index(j);
      sums->fingerprint += quick_fingerprint(input, got[0]);
      if (QUICK == QUICK_NAN) {
        sums->number_for_nan += !float_is_nan(got[0]);
      } else if (float_is_nan(got[0])) {
        sums->nan++;
      } else {
        Guarded point = quick_guarded(
            &local, QUICK, quick_reference(&local, QUICK, quick_place(&local, QUICK, input)),
            got[0]);
        sums_add_guarded(sums, &point);
        if (point.measured)
          histogram->add(point.bin);
        if (point.close)
          queue_close_call(chunk, span.start + index + held_index(j), got[0]);
      }
      UNROLL
      for (unsigned k = 1; k < HELD; k++)
        got[k - 1] = got[k];
    }
  }
  if (predicted)
    histogram->add(0, sums_add_predicted(sums, &local, QUICK, predicted));
}

template <bool DIRECTED>
static __global__ void __launch_bounds__(THREADS, 3)
    quick_kernel(const __grid_constant__ Measure measure, const __grid_constant__ Chunk chunk) {
  __shared__ SharedHistogram histogram;
  __shared__ QuickSums pool;
  const uint32_t place = chunk.first + blockIdx.x;
  const uint2 whole = chunk.spans[place];
  const Tile *tile = chunk.tiles + chunk.blocks[place].tile;
  Span span;
  span.start = threadIdx.x / LANES * QUICK_SPAN;
  span.first = whole.x + span.start;
  span.count = whole.y > span.start ? min(whole.y - span.start, (uint32_t)QUICK_SPAN) : 0;
  span.stored = static_cast<const uint4 *>(chunk.output) + (chunk.offsets[place] + span.start) / 4;
  span.progression = chunk.progressions ? chunk.progressions[blockIdx.x * THREADS + threadIdx.x]
                                        : make_uint2(0, ULPSCOPE_STORED);
  const Quick quick = span.count ? tile->quick : QUICK_NONE;
  histogram.clear();
  if (threadIdx.x == 0)
    pool = QuickSums{};
  __syncthreads();

  QuickSums sums = {};
  if (quick == QUICK_NAN)
    judge_span<QUICK_NAN, false>(measure, chunk, tile, span, &sums, &histogram);
  else if (quick == QUICK_FAR)
    judge_span<QUICK_FAR, false>(measure, chunk, tile, span, &sums, &histogram);
  else if (quick == QUICK_LINE)
    judge_span<QUICK_LINE, DIRECTED>(measure, chunk, tile, span, &sums, &histogram);
  else if (quick == QUICK_CUBIC)
    judge_span<QUICK_CUBIC, DIRECTED>(measure, chunk, tile, span, &sums, &histogram);
  else if (quick == QUICK_SEPTIC)
    judge_span<QUICK_SEPTIC, DIRECTED>(measure, chunk, tile, span, &sums, &histogram);
  else if (quick == QUICK_SINE)
    judge_span<QUICK_SINE, DIRECTED>(measure, chunk, tile, span, &sums, &histogram);
  else if (quick == QUICK_TANGENT)
    judge_span<QUICK_TANGENT, DIRECTED>(measure, chunk, tile, span, &sums, &histogram);

  pool_sum(&pool.fingerprint, sums.fingerprint);
  pool_sum(&pool.error_sum, sums.error_sum);
  pool_sum(&pool.signed_sum, sums.signed_sum);
  pool_max(&pool.most, sums.most);
  pool_max(&pool.steps, sums.steps);
  pool_sum(&pool.misrounded, sums.misrounded);
  pool_sum(&pool.close, sums.close);
  pool_sum(&pool.nan, sums.nan);
  pool_sum(&pool.missed_overflow, sums.missed_overflow);
  pool_sum(&pool.zero_sign, sums.zero_sign);
  pool_sum(&pool.number_for_nan, sums.number_for_nan);
  __syncthreads();
  histogram.flush(chunk.totals);
  if (threadIdx.x == THREADS - 1)
    chunk.tallies[place] = sums_tally(&pool, whole.y);
}

cudaError_t launch_quick(const Brief *brief, const Chunk *chunk, cudaStream_t stream) {
  if (brief->measure.rounding > ROUND_AWAY)
    quick_kernel<true><<<chunk->count, THREADS, 0, stream>>>(brief->measure, *chunk);
  else
    quick_kernel<false><<<chunk->count, THREADS, 0, stream>>>(brief->measure, *chunk);
  return cudaGetLastError();
}
