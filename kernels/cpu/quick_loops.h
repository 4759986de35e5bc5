/* The quick judge's loops on the host, shaped for the compiler's vectoriser. Part of loops.c. */
#ifndef ULPSCOPE_QUICK_LOOPS_H
#define ULPSCOPE_QUICK_LOOPS_H

#include "kernels/cpu/host_judge.h"
#include "kernels/quick.h"

typedef struct QuickBlock {
  const Hearing *hearing;
  const uint32_t *got;
  uint32_t first; /* the first input */
  QuickSums sums;
  /* Tame errors in 32nds of a ULP, rounded up, less 1. Counting them in bulk is far cheaper than
   * adding each to its bin. */
  uint32_t graded;
  _Alignas(32) uint8_t grades[HOST_BLOCK_POINTS + 32];
} QuickBlock;

static uint64_t fingerprint_loop(const uint32_t *got, uint32_t first, uint32_t count) {
  uint64_t sum = 0;
  for (uint32_t i = 0; i < count; i++)
    sum += quick_fingerprint(first + i, got[i]);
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
                      uint32_t start, uint32_t count) {
  const uint32_t *got = block->got + start;
  uint32_t first = block->first + start;
  Tame tame = {0};
  int32_t errors[TAME_GROUP];
  for (uint32_t i = 0; i < count; i++)
    errors[i] =
        quick_tame(local, directed, quick_reference(local, quick, first + i), got[i], &tame);
  if (tame.trouble)
    return false;
  sums_add_tame(&block->sums, local, directed, &tame);
  uint8_t *grades = block->grades + block->graded;
  for (uint32_t i = 0; i < count; i++)
    grades[i] = (uint8_t)(absolute_int((uint32_t)errors[i] - 1) >> (FIXED_BITS - 5));
  block->graded += count;
  return true;
}

SHARED void guarded_loop(QuickBlock *block, const Local *local, Quick quick, uint32_t start,
                         uint32_t count) {
  enum { UNCOUNTED = HISTOGRAM_BINS, CLOSE };
  const uint32_t *got = block->got + start;
  uint32_t first = block->first + start;
  QuickSums sums = block->sums;
  int32_t bins[TAME_GROUP];
  for (uint32_t i = 0; i < count; i++) {
    Guarded point = quick_guarded(local, quick, quick_reference(local, quick, first + i), got[i]);
    sums_add_guarded(&sums, &point);
    bins[i] = point.measured ? point.bin : UNCOUNTED + (int32_t)point.close;
  }
  uint32_t close = block->sums.close;
  block->sums = sums;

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

static void count_grades(QuickBlock *block) {
  typedef uint8_t Bytes __attribute__((vector_size(32), may_alias));
  enum { LANES = sizeof(Bytes), MOST_ROUNDS = 128 };
  uint32_t vectors = (block->graded + LANES - 1) / LANES;
  memset(block->grades + block->graded, 0, LANES);
  uint32_t left = block->graded;
  for (int bin = 0; left; bin++) {
    uint8_t highest = (uint8_t)(histogram_edge(bin) * 32 - 1);
    uint32_t above = 0;
    for (uint32_t from = 0; from < vectors; from += MOST_ROUNDS) {
      Bytes counts = {0};
      uint32_t to = from + MOST_ROUNDS < vectors ? from + MOST_ROUNDS : vectors;
      for (uint32_t v = from; v < to; v++)
        counts -= (Bytes)(((const Bytes *)block->grades)[v] > highest);
      for (int lane = 0; lane < LANES; lane++)
        above += counts[lane];
    }
    block->hearing->histogram[bin] += left - above;
    left = above;
  }
}

SHARED void quick_loops(QuickBlock *block, Quick quick) {
  const Hearing *hearing = block->hearing;
  const Local local = quick_prepare(hearing->tile, quick, &hearing->brief->measure, block->first);
  uint32_t total = hearing->block->count;
  if (quick == QUICK_NAN) {
    block->sums.number_for_nan = surprise_loop(&local, quick, block->got, block->first, total);
    return;
  }
  if (quick <= QUICK_LINE && local.predicts &&
      !surprise_loop(&local, quick, block->got, block->first, total)) {
    hearing->histogram[0] += sums_add_predicted(&block->sums, &local, quick, total);
    return;
  }
  int troubles = 0;
  for (uint32_t start = 0; start < total; start += TAME_GROUP) {
    uint32_t count = total - start < TAME_GROUP ? total - start : TAME_GROUP;
    /* After a few failures in a row the subject is wrong here, and trying is a waste. */
    if (quick != QUICK_FAR && local.tame && troubles < 3 &&
        (local.rounding > ROUND_AWAY ? tame_loop(block, &local, quick, true, start, count)
                                     : tame_loop(block, &local, quick, false, start, count))) {
      troubles = 0;
      continue;
    }
    troubles++;
    guarded_loop(block, &local, quick, start, count);
  }
  count_grades(block);
}

static void judge_quickly(const Hearing *hearing) {
  QuickBlock block;
  block.hearing = hearing;
  block.got = hearing->outputs;
  block.first = (uint32_t)(hearing->pattern->axes[0].first + hearing->block->start);
  block.sums =
      (QuickSums){.fingerprint = fingerprint_loop(block.got, block.first, hearing->block->count)};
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

#endif
