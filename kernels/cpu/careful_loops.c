/* Input generation and the careful judge's loops on the host. */
#include "kernels/careful.h"
#include "kernels/cpu/hearing.h"

/* Local copies tell the compiler that the stores cannot change them. */
SHARED void generate_loop(const Measure *measure, int arity, const Pattern *pattern,
                          const uint64_t *list, const Block *block, void *const *inputs,
                          uint32_t from, uint32_t to) {
  const Measure formats = *measure;
  const Pattern own = *pattern;
  const Block part = *block;
  for (uint32_t i = from; i < to; i++) {
    uint64_t input[MAX_ARGUMENTS];
    pattern_input(&own, list, arity, part.start + (i < part.count ? i : part.count - 1), input);
    for (int a = 0; a < arity; a++)
      format_store(&formats.inputs[a], inputs[a], i, input[a]);
  }
}

void BUILT(generate)(const Measure *measure, const Pattern *pattern, const uint64_t *list,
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
  if (measure->arity == 1)
    generate_loop(measure, 1, pattern, list, block, inputs, done, padded);
  else if (measure->arity == 2)
    generate_loop(measure, 2, pattern, list, block, inputs, done, padded);
  else
    generate_loop(measure, measure->arity, pattern, list, block, inputs, done, padded);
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

/* Points that are made ready together. */
typedef struct Group {
  uint32_t start, count;
  uint64_t inputs[GROUP][MAX_ARGUMENTS];
  uint64_t codes[GROUP]; /* of the tile's argument */
  uint64_t gots[GROUP];
  double high[GROUP], low[GROUP];
} Group;

SHARED uint64_t gather(const Hearing *hearing, int arity, Group *restrict group) {
  const Measure *measure = &hearing->brief->measure;
  int axis = hearing->tile ? hearing->tile->axis : 0;
  uint64_t fingerprint = 0;
  for (uint32_t i = 0; i < group->count; i++) {
    pattern_input(hearing->pattern, hearing->list, arity, hearing->block->start + group->start + i,
                  group->inputs[i]);
    group->codes[i] = group->inputs[i][axis];
    group->gots[i] = format_load(&measure->output, hearing->outputs, group->start + i);
    fingerprint += fingerprint_point(measure, group->inputs[i], group->gots[i]);
  }
  return fingerprint;
}

typedef struct Findings {
  Tally tally;
  Contender best[MAX_CONTENDERS + 1];
  uint32_t histogram[HISTOGRAM_BINS];
} Findings;

SHARED void record(const Hearing *hearing, const Judgement *judgement, uint32_t index, uint64_t got,
                   Findings *restrict findings) {
  int keep = hearing->keep;
  if (judgement->outcome == OUTCOME_UNDECIDED)
    hearing->close[findings->tally.close_calls] = (CloseCall){.index = index, .got = got};
  if (judgement->outcome == OUTCOME_MEASURED)
    findings->histogram[rank_bin(judgement_rank(judgement))]++;
  if (outcome_is_ranked(judgement->outcome)) {
    if (key_of(judgement->most, index) > findings->tally.ceiling)
      consider(findings->best, keep, contender_of(judgement, index, got), &findings->tally.ceiling);
    if (judgement->steps > findings->tally.steps || !findings->best[keep].key)
      findings->best[keep] = contender_of(judgement, index, got);
  }
  tally_point(&findings->tally, judgement, hearing->brief->wants_errors);
}

SHARED void judge_group(const Hearing *hearing, const Tile *tile, const Group *group,
                        Findings *restrict findings) {
  const Brief *brief = hearing->brief;
  for (uint32_t i = 0; i < group->count; i++) {
    Estimate estimate =
        tile ? tile_finish(tile, group->codes[i], pair_of(group->high[i], group->low[i]))
             : estimate_by_twin(brief, true, group->inputs[i]);
    Judgement judgement = judge_point(brief, true, estimate, group->inputs[i], group->gots[i]);
    record(hearing, &judgement, group->start + i, group->gots[i], findings);
  }
}

void BUILT(judge_carefully)(const Hearing *hearing) {
  Findings findings = {.tally = tally_empty()};
  Group group;
  for (group.start = 0; group.start < hearing->block->count; group.start += GROUP) {
    group.count =
        hearing->block->count - group.start < GROUP ? hearing->block->count - group.start : GROUP;
    int arity = hearing->brief->measure.arity;
    findings.tally.fingerprint +=
        arity == 1 ? gather(hearing, 1, &group) : gather(hearing, arity, &group);
    if (hearing->tile) {
      compute_group(hearing->tile, group.codes, group.high, group.low, group.count);
      judge_group(hearing, hearing->tile, &group, &findings);
    } else if (hearing->block->tile == TWIN_SCREEN) {
      judge_group(hearing, NULL, &group, &findings);
    } else {
      for (uint32_t i = 0; i < group.count; i++)
        hearing->close[findings.tally.close_calls++] =
            (CloseCall){.index = group.start + i, .got = group.gots[i]};
    }
  }
  for (int bin = 0; bin < HISTOGRAM_BINS; bin++)
    hearing->histogram[bin] += findings.histogram[bin];
  memcpy(hearing->contenders, findings.best, (size_t)(hearing->keep + 1) * sizeof(Contender));
  *hearing->tally = findings.tally;
}

Judgement BUILT(judge_point)(const Brief *brief, const Tile *tile, const uint64_t *input,
                             uint64_t got) {
  Estimate estimate =
      tile ? tile_estimate(tile, input[tile->axis]) : estimate_by_twin(brief, true, input);
  return judge_point(brief, true, estimate, input, got);
}
