/* The quick judge's kernel. A warp takes one span, in the segments of subject_kernels.cuh. */
#include "kernels/cuda/gather.cuh"
#include "kernels/quick.h"

#define ULPSCOPE_LAYOUT_ONLY
#include "kernels/cuda/subject_kernels.cuh"

constexpr unsigned WARPS = THREADS / LANES;
constexpr unsigned SEGMENT = 256;
constexpr unsigned HELD = SEGMENT / LANES; /* the points that a lane holds at once */

static __device__ unsigned lane() { return threadIdx.x % LANES; }

static __device__ unsigned held_index(unsigned j) { return j % 4 + j / 4 * (SEGMENT / 2); }

/* One warp's span. */
struct Span {
  uint32_t start; /* the index of its first point in the block */
  uint32_t first; /* that point's input */
  uint32_t count;
  const uint4 *stored;
  uint2 progression; /* of the segment with this lane's number */
};

/* What the block's warps share. */
struct QuickPool {
  SharedHistogram histogram;
  uint32_t grades[GRADES + 1][LANES]; /* from grade -1 */
  QuickSums sums[WARPS];
  Local locals[WARPS];
};

static __device__ void load_segment(const Span &span, uint32_t segment, uint32_t (&got)[HELD]) {
  const uint32_t start = __shfl_sync(~0U, span.progression.x, segment);
  const uint32_t step = __shfl_sync(~0U, span.progression.y, segment);
  if (step != ULPSCOPE_STORED) {
    UNROLL
    for (unsigned j = 0; j < HELD; j++)
      got[j] = start + (4 * lane() + held_index(j)) * step;
    return;
  }
  UNROLL
  for (unsigned j = 0; j < HELD; j += 4) {
    uint32_t at = segment * SEGMENT + 4 * lane() + held_index(j);
    uint4 four = at < span.count ? __ldcs(span.stored + at / 4) : uint4{};
    got[j] = four.x, got[j + 1] = four.y, got[j + 2] = four.z, got[j + 3] = four.w;
  }
}

/* Adds every lane's sums to the warp's. */
static __device__ void pool_sums(QuickSums *pooled, const QuickSums &sums, bool guarded) {
  pool_sum(&pooled->fingerprint, sums.fingerprint);
  pool_sum(&pooled->error_sum, sums.error_sum);
  pool_sum(&pooled->signed_sum, sums.signed_sum);
  pool_max(&pooled->most, sums.most);
  pool_max(&pooled->steps, sums.steps);
  pool_sum(&pooled->misrounded, sums.misrounded);
  if (!guarded)
    return;
  pool_sum(&pooled->close, sums.close);
  pool_sum(&pooled->nan, sums.nan);
  pool_sum(&pooled->missed_overflow, sums.missed_overflow);
  pool_sum(&pooled->zero_sign, sums.zero_sign);
  pool_sum(&pooled->number_for_nan, sums.number_for_nan);
}

/* Judges a whole span from its progressions alone, if they are the predicted ones, or all NaN. */
static __device__ bool take_foretold(const Local &local, Quick quick, const Span &span,
                                     const Chunk &chunk, QuickSums *pooled) {
  const uint2 own = span.progression;
  const uint32_t code = span.first + lane() * SEGMENT;
  const bool is_nan = own.y <= 1 && float_is_nan(own.x) &&
                      float_is_nan(own.x + (SEGMENT - 1) * own.y) &&
                      (own.x ^ (own.x + (SEGMENT - 1) * own.y)) < FLOAT_SIGN;
  const bool is_predicted = quick != QUICK_NAN && local.predicts && own.y == local.predicted_step &&
                            !quick_surprise(&local, quick, code, own.x);
  const bool all_nan = __all_sync(~0U, is_nan);
  if (span.count < QUICK_SPAN || !(all_nan || __all_sync(~0U, is_predicted)))
    return false;

  const uint32_t step = all_nan ? 0 : local.predicted_step;
  const uint32_t first = all_nan ? FLOAT_NAN : __shfl_sync(~0U, own.x, 0);
  uint64_t fingerprint = 0;
#pragma unroll 16
  for (uint32_t index = 0; index < QUICK_SPAN; index += LANES)
    fingerprint += fingerprint_narrow(span.first + lane() + index, first + (lane() + index) * step);
  pool_sum(&pooled->fingerprint, fingerprint);
  if (lane() == 0 && all_nan && quick != QUICK_NAN)
    pooled->nan = QUICK_SPAN;
  if (lane() == 0 && !all_nan && sums_add_predicted(pooled, &local, quick, QUICK_SPAN))
    atomicAdd(&chunk.totals->histogram[blockIdx.x % HISTOGRAM_COPIES][0],
              (unsigned long long)QUICK_SPAN);
  return true;
}

/* Takes the predicted and the tame. Returns a bit for each segment that this lane left. */
template <Quick QUICK, bool DIRECTED>
static __device__ uint32_t take_easy(const Span &span, QuickPool *pool) {
  const Local local = pool->locals[threadIdx.x / LANES];
  uint32_t left = ~0U;
  if (QUICK != QUICK_NAN && !local.predicts && !local.tame)
    return left;
  uint64_t fingerprint = 0;
  uint32_t predicted = 0;
  uint32_t tamed = 0;
  Tame total = tame_start();
  double place = quick_place(&local, QUICK, span.first + 4 * lane());
#pragma unroll 1
  for (uint32_t segment = 0; segment < span.count / SEGMENT; segment++, place += SEGMENT) {
    /* If nothing has been easy so far the subject is wrong here, and trying is a waste. */
    if (segment == 3 && __all_sync(~0U, left == ~0U))
      break;
    const uint32_t code = span.first + segment * SEGMENT + 4 * lane();
    uint32_t got[HELD];
    load_segment(span, segment, got);
    uint32_t surprise = QUICK > QUICK_LINE || (QUICK != QUICK_NAN && !local.predicts);
    UNROLL
    for (unsigned j = 0; QUICK <= QUICK_LINE && j < HELD; j++)
      surprise |= quick_surprise(&local, QUICK, code + held_index(j), got[j]);
    if (surprise && (QUICK < QUICK_LINE || !local.tame))
      continue;
    if (surprise) {
      Tame tame = total;
      int32_t grades[HELD];
      UNROLL
      for (unsigned j = 0; j < HELD; j++) {
        Reference reference = quick_reference(&local, QUICK, place + held_index(j));
        grades[j] = quick_tame(&local, QUICK, DIRECTED, quick_digits(QUICK, reference) >> 32,
                               double_bits(reference.magnitude), got[j], &tame);
      }
      if (!tame_holds(&local, DIRECTED, &tame))
        continue;
      total = tame;
      UNROLL
      for (unsigned j = 0; j < HELD; j++)
        atomicAdd(&pool->grades[grades[j] + 1][lane()], 1U);
    }
    tamed += surprise ? HELD : 0;
    predicted += surprise ? 0 : HELD;
    left &= ~(1U << segment);
    UNROLL
    for (unsigned j = 0; j < HELD; j++)
      fingerprint +=
          fingerprint_narrow(code + held_index(j), QUICK == QUICK_NAN ? FLOAT_NAN : got[j]);
  }
  QuickSums sums = {fingerprint};
  if (tamed)
    sums_add_tame(&sums, &local, QUICK, DIRECTED, &total, tamed);
  if (predicted)
    pool->histogram.add(0, sums_add_predicted(&sums, &local, QUICK, predicted));
  pool_sums(&pool->sums[threadIdx.x / LANES], sums, false);
  return left;
}

template <Quick QUICK>
static __device__ void take_rest(const Span &span, uint32_t left, const Chunk &chunk,
                                 QuickPool *pool) {
  const Local &local = pool->locals[threadIdx.x / LANES];
  const uint32_t segments = (span.count + SEGMENT - 1) / SEGMENT;
  uint32_t any_left =
      across_warp(left, [](uint32_t a, uint32_t b) { return a | b; }) & (~0U >> (32 - segments));
  if (!any_left)
    return;
  QuickSums sums = {};
#pragma unroll 1
  for (; any_left; any_left &= any_left - 1) {
    const uint32_t segment = __ffs(any_left) - 1;
    uint32_t got[HELD];
    load_segment(span, segment, got);
    /* One copy of this long loop body; shifting `got` along keeps it in registers. */
#pragma unroll 1
    for (unsigned j = 0; j < HELD && left >> segment & 1; j++) {
      const uint32_t index = segment * SEGMENT + 4 * lane() + held_index(j);
      if (index >= span.count)
        break;
      sums.fingerprint += quick_fingerprint(span.first + index, got[0]);
      if (QUICK == QUICK_NAN) {
        sums.number_for_nan += !float_is_nan(got[0]);
      } else {
        Reference reference =
            quick_reference(&local, QUICK, quick_place(&local, QUICK, span.first + index));
        Guarded point = quick_guarded(&local, QUICK, reference, got[0]);
        sums_add_guarded(&sums, &point);
        if (point.measured)
          pool->histogram.add(point.bin);
        if (point.close)
          queue_close_call(chunk, span.start + index, got[0]);
      }
      UNROLL
      for (unsigned k = 1; k < HELD; k++)
        got[k - 1] = got[k];
    }
  }
  pool_sums(&pool->sums[threadIdx.x / LANES], sums, true);
}

template <Quick QUICK, bool DIRECTED>
static __device__ void judge_span(const Span &span, const Chunk &chunk, QuickPool *pool) {
  take_rest<QUICK>(span, take_easy<QUICK, DIRECTED>(span, pool), chunk, pool);
}

template <bool DIRECTED>
static __device__ void judge_points(Quick quick, const Span &span, const Chunk &chunk,
                                    QuickPool *pool) {
  pool->histogram.clear();
  for (unsigned i = threadIdx.x; i < (GRADES + 1) * LANES / 4; i += THREADS)
    reinterpret_cast<uint4 *>(pool->grades)[i] = uint4{};
  __syncthreads();
  if (quick == QUICK_NAN)
    judge_span<QUICK_NAN, false>(span, chunk, pool);
  else if (quick == QUICK_FAR)
    judge_span<QUICK_FAR, false>(span, chunk, pool);
  else if (quick == QUICK_LINE)
    judge_span<QUICK_LINE, DIRECTED>(span, chunk, pool);
  else if (quick == QUICK_CUBIC)
    judge_span<QUICK_CUBIC, DIRECTED>(span, chunk, pool);
  else if (quick == QUICK_SEPTIC)
    judge_span<QUICK_SEPTIC, DIRECTED>(span, chunk, pool);
  else if (quick == QUICK_SINE)
    judge_span<QUICK_SINE, DIRECTED>(span, chunk, pool);
  else if (quick == QUICK_TANGENT)
    judge_span<QUICK_TANGENT, DIRECTED>(span, chunk, pool);
  __syncthreads();

  uint32_t graded = 0;
  const int grade = static_cast<int>(threadIdx.x) - 1;
  for (unsigned i = 0; grade < GRADES && i < LANES; i++)
    graded += pool->grades[threadIdx.x][(i + threadIdx.x) % LANES];
  if (graded)
    pool->histogram.add(histogram_bin(threadIdx.x / 32.0), graded);
  /* The first span is the one that every block has. */
  pool_sum(&pool->sums[0].misrounded, !DIRECTED && grade >= MISROUNDED_GRADE ? graded : 0);
  __syncthreads();
  pool->histogram.flush(chunk.totals);
}

/* The first warp makes the block's tally from the spans'. */
static __device__ void write_tally(const QuickPool &pool, uint32_t count, Tally *result) {
  const uint32_t start = lane() * QUICK_SPAN;
  Tally tally = {};
  if (lane() < WARPS && start < count)
    tally = sums_tally(&pool.sums[lane()], min(count - start, (uint32_t)QUICK_SPAN));
  const Key own = tally.ceiling ? tally.ceiling - start : 0;
  const uint64_t own_fingerprint = tally.fingerprint;
  auto sum = [](auto &value) {
    value = across_warp<WARPS>(value, [](auto a, auto b) { return a + b; });
  };
  auto highest = [](uint64_t value) {
    return across_warp<WARPS>(value, [](uint64_t a, uint64_t b) { return max(a, b); });
  };
  sum(tally.fingerprint), sum(tally.error_sum), sum(tally.signed_sum), sum(tally.misrounded),
      sum(tally.close_calls);
  UNROLL
  for (int kind = 0; kind < MISMATCH_KINDS; kind++)
    sum(tally.mismatches[kind]);
  tally.steps = highest(tally.steps);
  tally.ceiling = highest(own);
  tally.other_spans = highest(own == tally.ceiling ? 0 : own);
  tally.span_fingerprint = own_fingerprint;
  if (lane() == (tally.ceiling ? key_index(tally.ceiling) / QUICK_SPAN : 0))
    *result = tally;
}

template <bool DIRECTED>
static __global__ void __launch_bounds__(THREADS, 4)
    quick_kernel(const __grid_constant__ Measure measure, const __grid_constant__ Chunk chunk) {
  __shared__ __align__(16) QuickPool pool;
  const uint32_t place = chunk.first + blockIdx.x;
  const uint2 whole = chunk.spans[place];
  const Tile *tile = chunk.tiles + chunk.blocks[place].tile;
  const unsigned warp = threadIdx.x / LANES;
  Span span;
  span.start = warp * QUICK_SPAN;
  span.first = whole.x + span.start;
  span.count = whole.y > span.start ? min(whole.y - span.start, (uint32_t)QUICK_SPAN) : 0;
  span.stored = static_cast<const uint4 *>(chunk.output) + (chunk.offsets[place] + span.start) / 4;
  span.progression = chunk.progressions ? chunk.progressions[blockIdx.x * THREADS + threadIdx.x]
                                        : make_uint2(0, ULPSCOPE_STORED);
  Quick quick = tile->quick;
  if (threadIdx.x < WARPS) {
    const uint32_t code = whole.x + threadIdx.x * QUICK_SPAN;
    pool.sums[threadIdx.x] = QuickSums{};
    pool.locals[threadIdx.x] =
        quick == QUICK_CUBIC    ? quick_prepare(tile, QUICK_CUBIC, &measure, code)
        : quick == QUICK_SEPTIC ? quick_prepare(tile, QUICK_SEPTIC, &measure, code)
        : quick == QUICK_LINE   ? quick_prepare(tile, QUICK_LINE, &measure, code)
        : quick == QUICK_FAR    ? quick_prepare(tile, QUICK_FAR, &measure, code)
        : quick == QUICK_NAN    ? quick_prepare(tile, QUICK_NAN, &measure, code)
                                : quick_prepare(tile, QUICK_SINE, &measure, code);
  }
  __syncthreads();

  if (!span.count || take_foretold(pool.locals[warp], quick, span, chunk, &pool.sums[warp]))
    quick = QUICK_NONE;
  if (__syncthreads_or(quick != QUICK_NONE))
    judge_points<DIRECTED>(quick, span, chunk, &pool);
  if (warp == 0)
    write_tally(pool, whole.y, chunk.tallies + place);
}

cudaError_t launch_quick(const Brief *brief, const Chunk *chunk, cudaStream_t stream) {
  if (brief->measure.rounding > ROUND_AWAY)
    quick_kernel<true><<<chunk->count, THREADS, 0, stream>>>(brief->measure, *chunk);
  else
    quick_kernel<false><<<chunk->count, THREADS, 0, stream>>>(brief->measure, *chunk);
  return cudaGetLastError();
}
