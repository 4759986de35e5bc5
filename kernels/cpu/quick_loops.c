/* The quick judge's loops on the host, shaped for the compiler's vectoriser. */
#include "kernels/cpu/hearing.h"
#include "kernels/quick.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

typedef struct QuickBlock {
  const Hearing *hearing;
  const uint32_t *got;
  uint32_t first; /* the first input */
  QuickSums sums;
  /* Counting tame points' grades in bulk is far cheaper than adding each to its bin. */
  uint32_t graded;
  _Alignas(64) uint32_t grades[HOST_BLOCK_POINTS / 4]; /* a byte each */
  double evens[TAME_GROUP / 2];
} QuickBlock;

/* Two neighbouring 32-bit values as one 64-bit one, the first in the low half. Working on such
 * pairs keeps every value in its own vector lane; moving across lanes is slow on many processors.
 */
typedef uint64_t __attribute__((may_alias)) Couple;
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "couples are little-endian");

/* `plain` says that no result is a NaN, or if `got` is NULL that all are. */
SHARED uint64_t fingerprint_loop(const uint32_t *got, bool plain, uint32_t first, uint32_t count) {
  uint64_t sum = 0;
  uint32_t i = 0;
#ifdef __AVX2__
  /* Compilers do not find the in-lane widening product. */
  typedef uint32_t Words __attribute__((vector_size(32), may_alias, aligned(4)));
  Words keys = fingerprint_key(first) + (Words){0, 1, 2, 3, 4, 5, 6, 7} * FINGERPRINT_STEP;
  __m256i sums = _mm256_setzero_si256();
  for (; plain && i + 8 <= count; i += 8, keys += 8 * FINGERPRINT_STEP) {
    __m256i left = (__m256i)(got ? keys + *(const Words *)(got + i) : keys + FLOAT_NAN);
    __m256i right = (__m256i)FINGERPRINT_FACTOR(keys);
    sums = _mm256_add_epi64(sums, _mm256_mul_epu32(left, right));
    sums = _mm256_add_epi64(sums, _mm256_mul_epu32(_mm256_shuffle_epi32(left, 0xf5),
                                                   _mm256_shuffle_epi32(right, 0xf5)));
  }
  for (int lane = 0; lane < 4; lane++)
    sum += (uint64_t)sums[lane];
#endif
  for (; i < count; i++)
    sum += plain ? fingerprint_narrow(first + i, got ? got[i] : FLOAT_NAN)
                 : quick_fingerprint(first + i, got[i]);
  return sum;
}

SHARED uint32_t surprise_loop(const Local *local, Quick quick, const uint32_t *got, uint32_t first,
                              uint32_t count) {
  uint32_t surprises = 0;
  for (uint32_t i = 0; i < count; i++)
    if (quick == QUICK_NAN)
      surprises += quick_surprise(local, quick, first + i, got[i]);
    else
      surprises |= quick_surprise(local, quick, first + i, got[i]);
  return surprises;
}

SHARED bool tame_loop(QuickBlock *block, const Local *local, Quick quick, bool directed,
                      uint32_t start) {
  const uint32_t *got = block->got + start;
  uint32_t first = block->first + start;
  _Alignas(64) uint32_t digits[TAME_GROUP];
  _Alignas(64) uint32_t lows[TAME_GROUP];
  _Alignas(64) uint32_t grades[TAME_GROUP];
  double place = quick_place(local, quick, first);
  for (uint32_t i = 0; i < TAME_GROUP / 2; i++) {
    double m = place + block->evens[i];
    Reference even = quick_reference(local, quick, m);
    Reference odd = quick_reference(local, quick, m + 1);
    ((Couple *)digits)[i] =
        quick_digits(quick, even) >> 32 | (quick_digits(quick, odd) & 0xffffffff00000000);
    ((Couple *)lows)[i] = (double_bits(even.magnitude) & 0xffffffff) | double_bits(odd.magnitude)
                                                                           << 32;
  }
  Tame tame = tame_start();
  for (uint32_t i = 0; i < TAME_GROUP; i++)
    grades[i] =
        (uint32_t)quick_tame(local, quick, directed, digits[i], lows[i], got[i], &tame) & 0xff;
  if (!tame_holds(local, directed, &tame))
    return false;
  sums_add_tame(&block->sums, local, quick, directed, &tame, TAME_GROUP);
  block->sums.fingerprint += fingerprint_loop(got, true, first, TAME_GROUP);
  enum { QUARTER = TAME_GROUP / 4 };
  for (uint32_t i = 0; i < QUARTER; i++)
    block->grades[block->graded / 4 + i] = grades[i] | grades[i + QUARTER] << 8 |
                                           grades[i + 2 * QUARTER] << 16 |
                                           grades[i + 3 * QUARTER] << 24;
  block->graded += TAME_GROUP;
  return true;
}

SHARED void guarded_loop(QuickBlock *block, const Local *local, Quick quick, uint32_t start,
                         uint32_t count) {
  enum { UNCOUNTED = HISTOGRAM_BINS, CLOSE };
  const uint32_t *got = block->got + start;
  uint32_t first = block->first + start;
  QuickSums sums = block->sums;
  int32_t bins[TAME_GROUP];
  bins[0] = UNCOUNTED;
  for (uint32_t i = 0; i < count; i++) {
    Guarded point = quick_guarded(
        local, quick, quick_reference(local, quick, quick_place(local, quick, first + i)), got[i]);
    sums_add_guarded(&sums, &point);
    bins[i] = point.measured ? point.bin : UNCOUNTED + (int32_t)point.close;
  }
  uint32_t close = block->sums.close;
  block->sums = sums;
  block->sums.fingerprint += sums.nan ? fingerprint_loop(got, false, first, count)
                                      : fingerprint_loop(got, true, first, count);

  /* A wrong subject's points mostly share a bin, and adding them one by one would be slow. */
  int32_t others = 0;
  for (uint32_t i = 1; i < count; i++)
    others |= bins[i] ^ bins[0];
  uint32_t each = others || bins[0] == CLOSE ? 1 : count;
  for (uint32_t i = 0; i < count; i += each)
    if (bins[i] < UNCOUNTED)
      block->hearing->histogram[bins[i]] += each;
    else if (bins[i] == CLOSE)
      block->hearing->close[close++] = (CloseCall){.index = start + i, .got = got[i]};
}

static void count_grades(QuickBlock *block, bool directed) {
  typedef int8_t Grades __attribute__((vector_size(32), may_alias));
  typedef uint8_t Bytes __attribute__((vector_size(32)));
  enum { LANES = sizeof(Bytes), MOST_ROUNDS = 128 };
  uint32_t vectors = block->graded / LANES;
  uint32_t left = block->graded;
  for (int bin = 0; left; bin++) {
    int8_t highest = (int8_t)(histogram_edge(bin) * 32 - 1);
    uint32_t above = 0;
    for (uint32_t from = 0; from < vectors; from += MOST_ROUNDS) {
      Bytes counts = {0};
      uint32_t to = from + MOST_ROUNDS < vectors ? from + MOST_ROUNDS : vectors;
      for (uint32_t v = from; v < to; v++)
        counts -= (Bytes)(((const Grades *)block->grades)[v] > highest);
      for (int lane = 0; lane < LANES; lane++)
        above += counts[lane];
    }
    block->hearing->histogram[bin] += left - above;
    if (!directed && highest + 1 == MISROUNDED_GRADE)
      block->sums.misrounded += above;
    left = above;
  }
}

SHARED void quick_loops(QuickBlock *block, Quick quick) {
  const Hearing *hearing = block->hearing;
  const Local local = quick_prepare(hearing->tile, quick, hearing->measure, block->first);
  uint32_t total = hearing->block->count;
  if (quick == QUICK_NAN) {
    block->sums.number_for_nan = surprise_loop(&local, quick, block->got, block->first, total);
    block->sums.fingerprint = block->sums.number_for_nan
                                  ? fingerprint_loop(block->got, false, block->first, total)
                                  : fingerprint_loop(NULL, true, block->first, total);
    return;
  }
  if (quick <= QUICK_LINE && local.predicts &&
      !surprise_loop(&local, quick, block->got, block->first, total)) {
    hearing->histogram[0] += sums_add_predicted(&block->sums, &local, quick, total);
    block->sums.fingerprint = fingerprint_loop(block->got, true, block->first, total);
    return;
  }
  for (int i = 0; i < TAME_GROUP / 2; i++)
    block->evens[i] = 2 * i;
  int troubles = 0;
  for (uint32_t start = 0; start < total; start += TAME_GROUP) {
    uint32_t count = total - start < TAME_GROUP ? total - start : TAME_GROUP;
    /* After a few failures in a row the subject is wrong here, and trying is a waste. */
    if (quick != QUICK_FAR && local.tame && count == TAME_GROUP && troubles < 3 &&
        (local.rounding > ROUND_AWAY ? tame_loop(block, &local, quick, true, start)
                                     : tame_loop(block, &local, quick, false, start))) {
      troubles = 0;
      continue;
    }
    troubles++;
    guarded_loop(block, &local, quick, start, count);
  }
  count_grades(block, local.rounding > ROUND_AWAY);
}

void BUILT(judge_quickly)(const Hearing *hearing) {
  QuickBlock block;
  block.hearing = hearing;
  block.got = hearing->outputs;
  block.first = (uint32_t)(hearing->pattern->axes[0].first + hearing->block->start);
  block.sums = (QuickSums){0};
  block.graded = 0;
  switch (hearing->tile->quick) {
  case QUICK_NONE:
  case QUICK_NAN:
    quick_loops(&block, QUICK_NAN);
    break;
  case QUICK_FAR:
    quick_loops(&block, QUICK_FAR);
    break;
  case QUICK_LINE:
    quick_loops(&block, QUICK_LINE);
    break;
  case QUICK_CUBIC:
    quick_loops(&block, QUICK_CUBIC);
    break;
  case QUICK_SEPTIC:
    quick_loops(&block, QUICK_SEPTIC);
    break;
  case QUICK_SINE:
    quick_loops(&block, QUICK_SINE);
    break;
  case QUICK_TANGENT:
    quick_loops(&block, QUICK_TANGENT);
    break;
  }
  *hearing->tally = sums_tally(&block.sums, hearing->block->count);
}
