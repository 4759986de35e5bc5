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

/* The caller then counts its steps. */
SHARED void rank_point(Findings *findings, int keep, Contender contender) {
  if (contender.key > findings->tally.ceiling)
    consider(findings->best, keep, contender, &findings->tally.ceiling);
  if (contender.steps > findings->tally.steps || !findings->best[keep].key)
    findings->best[keep] = contender;
}

SHARED void record(const Hearing *hearing, const Judgement *judgement, uint32_t index, uint64_t got,
                   Findings *restrict findings) {
  if (judgement->outcome == OUTCOME_UNDECIDED)
    hearing->close[findings->tally.close_calls] = (CloseCall){.index = index, .got = got};
  if (judgement->outcome == OUTCOME_MEASURED)
    findings->histogram[rank_bin(judgement_rank(judgement))]++;
  if (outcome_is_ranked(judgement->outcome))
    rank_point(findings, hearing->keep, contender_of(judgement, index, got));
  tally_points(&findings->tally, judgement, 1, hearing->brief->wants_errors);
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

/* Takes a whole group in vectors, if all its points are plain and within 8 ULP. */
SHARED bool judge_plain_group(const Hearing *hearing, bool wave, const Group *restrict group,
                              Findings *restrict findings) {
  const Format format = hearing->measure->output;
  const Rounding rounding = hearing->measure->rounding;
  const Tile tile = {.bound = hearing->tile->bound,
                     .angle_bound = hearing->tile->angle_bound,
                     .scale = hearing->tile->scale,
                     .side = hearing->tile->kind == TILE_ANCHOR ? hearing->tile->side : 0};
  const uint64_t flip = wave ? wave_flip(hearing->tile) : 0;
  uint64_t holds = 1, belows[GROUP], steps[GROUP], leasts[GROUP], mosts[GROUP];
  for (uint32_t i = 0; i < group->count; i++) {
    Pair value = pair_of(flip_sign(group->high[i], flip), flip_sign(group->low[i], flip));
    Plain plain =
        judge_plain(&format, rounding, value, wave ? wave_bound(&tile, value.high) : tile.bound,
                    tile.scale, tile.side, group->gots[i]);
    holds &= plain.holds & ((int64_t)plain.most <= RANKS_PER_OCTAVE);
    belows[i] = plain.below;
    steps[i] = plain.steps;
    leasts[i] = plain.least;
    mosts[i] = plain.most;
  }
  if (!holds)
    return false;

  Tally *tally = &findings->tally;
  uint64_t error_sum = 0, signed_sum = 0, misrounded = 0,
           stands_out = !findings->best[hearing->keep].key;
  const int64_t ceiling = (int64_t)(tally->ceiling / MAX_BLOCK_POINTS) - 1;
  const int64_t most_steps = (int64_t)tally->steps;
  uint64_t bins[GROUP];
  for (uint32_t i = 0; i < group->count; i++) {
    uint64_t rank = (leasts[i] + mosts[i] + 1) / 2;
    error_sum += rank;
    signed_sum += (rank ^ -belows[i]) + belows[i];
    misrounded += steps[i] != 0;
    stands_out |= ((int64_t)mosts[i] > ceiling) | ((int64_t)steps[i] > most_steps);
    bins[i] = small_error_bin(whole_as_double(rank) / RANKS_PER_ULP);
  }
  tally->error_sum += error_sum;
  tally->signed_sum += (int64_t)signed_sum;
  tally->misrounded += (uint32_t)misrounded;
  for (uint32_t i = 0; i < group->count; i++)
    findings->histogram[bins[i]]++;
  for (uint32_t i = 0; stands_out && i < group->count; i++) {
    Contender contender = {key_of(mosts[i], group->start + i), leasts[i], group->gots[i], steps[i]};
    rank_point(findings, hearing->keep, contender);
    tally->steps = steps[i] > tally->steps ? steps[i] : tally->steps;
  }
  return true;
}

/* Counts a group whose results are all alike under a tile that has one value, by its first point.
 * The others tie with it, and so stand behind it. */
static bool judge_uniform_group(const Hearing *hearing, const Group *group, Findings *findings) {
  const Tile *tile = hearing->tile;
  const Format *format = &hearing->measure->inputs[tile->axis];
  if (tile->kind > TILE_ANCHOR || tile->slope != 0 || group->start == 0 ||
      (tile->kind != TILE_NAN && format_is_nan(format, group->codes[0])))
    return false;
  uint64_t differs = 0;
  for (uint32_t i = 0; i < group->count; i++)
    differs |= group->gots[i] ^ group->gots[0];
  Judgement judgement = judge_point(hearing->brief, false, tile_estimate(tile, group->codes[0]),
                                    group->inputs[0], group->gots[0]);
  if (differs || judgement.outcome == OUTCOME_UNDECIDED ||
      (outcome_is_ranked(judgement.outcome) &&
       (key_of(judgement.most, group->start) > findings->tally.ceiling ||
        judgement.steps > findings->tally.steps)))
    return false;
  if (judgement.outcome == OUTCOME_MEASURED)
    findings->histogram[rank_bin(judgement_rank(&judgement))] += group->count;
  tally_points(&findings->tally, &judgement, group->count, hearing->brief->wants_errors);
  return true;
}

static void judge_tiled_group(const Hearing *hearing, Group *group, Findings *findings) {
  const Tile *tile = hearing->tile;
  const Measure *measure = hearing->measure;
  bool flushes = measure->flush &&
                 (measure->arity > 1 || format_is_subnormal(&measure->inputs[0], group->codes[0]));
  if (!flushes && judge_uniform_group(hearing, group, findings))
    return;
  compute_group(tile, group->codes, group->high, group->low, group->count);
  bool in_vectors =
      !flushes && !hearing->brief->wants_errors && tile->kind >= TILE_ANCHOR && !tile->half_turns;
  if (!in_vectors ||
      !(tile->kind == TILE_WAVE ? judge_plain_group(hearing, true, group, findings)
                                : judge_plain_group(hearing, false, group, findings)))
    judge_group(hearing, tile, group, findings);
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
      judge_tiled_group(hearing, &group, &findings);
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
