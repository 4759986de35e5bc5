/* The host's loops over a block. The build compiles this once for each instruction set, and names
 * the result with HOST_JUDGE. */
#include "kernels/cpu/host_judge.h"
#include "kernels/cpu/quick_loops.h"

static void generate(const Measure *measure, const Pattern *pattern, const uint64_t *list,
                     const Block *block, void *const *inputs, uint32_t padded) {
  const Format *format = &measure->inputs[0];
  uint32_t count = block->count;
  uint32_t done = 0;
  if (pattern_is_dense(pattern, measure->arity) && format->bits == 32) {
    uint32_t first = (uint32_t)(pattern->axes[0].first + block->start);
    uint32_t *codes = inputs[0];
    for (; done < count; done++)
      codes[done] = first + done;
  }
  const Pattern own = *pattern;
  for (; done < padded; done++) {
    uint64_t input[MAX_ARGUMENTS];
    pattern_input(&own, list, measure->arity, block->start + (done < count ? done : count - 1),
                  input);
    for (int a = 0; a < measure->arity; a++)
      format_store(&measure->inputs[a], inputs[a], done, input[a]);
  }
}

enum { GROUP = 64 };

SHARED void compute_loop(const Tile *tile, TileKind kind, bool wide, bool tangent,
                         const uint64_t *restrict codes, double *restrict high,
                         double *restrict low, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    Pair value = tile_compute(tile, kind, wide, tangent, codes[i]);
    high[i] = value.high;
    low[i] = value.low;
  }
}

static void compute_group(const Tile *tile, const uint64_t *codes, double *high, double *low,
                          uint32_t count) {
  if (tile->kind == TILE_POLYNOMIAL && tile->wide)
    compute_loop(tile, TILE_POLYNOMIAL, true, false, codes, high, low, count);
  else if (tile->kind == TILE_POLYNOMIAL)
    compute_loop(tile, TILE_POLYNOMIAL, false, false, codes, high, low, count);
  else if (tile->kind != TILE_WAVE)
    compute_loop(tile, TILE_ANCHOR, false, false, codes, high, low, count);
  else if (tile->wide && tile->tangent)
    compute_loop(tile, TILE_WAVE, true, true, codes, high, low, count);
  else if (tile->wide)
    compute_loop(tile, TILE_WAVE, true, false, codes, high, low, count);
  else if (tile->tangent)
    compute_loop(tile, TILE_WAVE, false, true, codes, high, low, count);
  else
    compute_loop(tile, TILE_WAVE, false, false, codes, high, low, count);
}

/* Keeps the best contenders in order, and raises the ceiling to the one that drops out. */
SHARED void consider(Contender *best, int keep, Contender contender, Key *ceiling) {
  Key dropped = contender.key;
  if (contender.key > best[keep - 1].key) {
    dropped = best[keep - 1].key;
    int place = keep - 1;
    for (; place > 0 && best[place - 1].key < contender.key; place--)
      best[place] = best[place - 1];
    best[place] = contender;
  }
  *ceiling = dropped > *ceiling ? dropped : *ceiling;
}

static void judge_carefully(const Hearing *hearing) {
  const Brief *brief = hearing->brief;
  const Measure *measure = &brief->measure;
  const Block block = *hearing->block;
  const Pattern pattern = *hearing->pattern;
  const Tile *tile = hearing->tile;
  int keep = hearing->keep;
  Tally tally = tally_empty();
  Contender best[MAX_CONTENDERS + 1] = {{0}};
  for (uint32_t start = 0; start < block.count; start += GROUP) {
    uint32_t count = block.count - start < GROUP ? block.count - start : GROUP;
    uint64_t inputs[GROUP][MAX_ARGUMENTS];
    uint64_t codes[GROUP];
    uint64_t gots[GROUP];
    double high[GROUP];
    double low[GROUP];
    for (uint32_t i = 0; i < count; i++) {
      pattern_input(&pattern, hearing->list, measure->arity, block.start + start + i, inputs[i]);
      codes[i] = inputs[i][tile ? tile->axis : 0];
      gots[i] = format_load(&measure->output, hearing->outputs, start + i);
      tally.fingerprint += fingerprint_point(measure, inputs[i], gots[i]);
    }
    if (tile)
      compute_group(tile, codes, high, low, count);

    for (uint32_t i = 0; i < count; i++) {
      Judgement judgement = judgement_of(OUTCOME_UNDECIDED);
      if (block.tile != NO_SCREEN) {
        Estimate estimate = estimate_of_kind(ESTIMATE_UNKNOWN);
        if (tile)
          estimate = tile_finish(tile, codes[i], pair_of(high[i], low[i]));
        judgement = judge_point(brief, true, tile, estimate, inputs[i], gots[i]);
      }
      if (judgement.outcome == OUTCOME_UNDECIDED)
        hearing->close[tally.close_calls] = (CloseCall){.index = start + i, .got = gots[i]};
      if (judgement.outcome == OUTCOME_MEASURED)
        hearing->histogram[rank_bin(judgement.most)]++;
      if (outcome_is_ranked(judgement.outcome)) {
        Contender contender = contender_of(&judgement, start + i, gots[i]);
        consider(best, keep, contender, &tally.ceiling);
        if (!best[keep].key || contender.steps > best[keep].steps)
          best[keep] = contender;
      }
      tally_point(&tally, &judgement, brief->wants_errors);
    }
  }
  memcpy(hearing->contenders, best, (size_t)(keep + 1) * sizeof *best);
  *hearing->tally = tally;
}

static void judge(const Hearing *hearing) {
  if (hearing->block->quick)
    judge_quickly(hearing);
  else
    judge_carefully(hearing);
}

static Judgement point(const Brief *brief, const Tile *tile, const uint64_t *input, uint64_t got) {
  Estimate estimate =
      tile ? tile_estimate(tile, input[tile->axis]) : estimate_of_kind(ESTIMATE_UNKNOWN);
  return judge_point(brief, true, tile, estimate, input, got);
}

const HostJudge HOST_JUDGE = {HOST_JUDGE_NAME, generate, judge, point};
