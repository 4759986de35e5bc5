#include "harness/sweep/batch.h"

#include "harness/inputs/search.h"
#include "kernels/cpu/host_judge.h"
#include "kernels/quick.h"
#include "reference/formats.h"

#include <inttypes.h>

enum { CLOSE_CALLS_AT_ONCE = 1 << 14 };

void batch_distrust(Sweep *sweep, const Block *block) {
#pragma omp critical(distrust)
  if (block->tile != NO_SCREEN) {
    Trust *distrust = &sweep->distrust[sweep_run_of(sweep, block)->binade];
    *distrust = MAX(*distrust, block->tile == TWIN_SCREEN ? TRUST_MPFR : TRUST_TWIN);
    sweep->contradicted = true;
  }
}

Point batch_confirm(Sweep *sweep, const Block *block, const Contender *contender) {
  uint64_t input[MAX_ARGUMENTS];
  sweep_input(sweep, block, key_index(contender->key), input);
  Point point = measure_point(sweep->problem, input, contender->got);
  if (!outcome_is_ranked(point.outcome) || point.steps != contender->steps ||
      point.rank < contender->least || point.rank > key_rank(contender->key)) {
    g_debug("MPFR contradicts the %s at %s: outcome %d, rank %" PRIu64 " for %" PRIu64
            " to %" PRIu64 ", steps %" PRIu64 " for %" PRIu64,
            block->tile == TWIN_SCREEN ? "twin" : "tile",
            format_hex(&sweep->problem->measure.inputs[0], input[0]).text, point.outcome,
            point.rank, contender->least, key_rank(contender->key), point.steps, contender->steps);
    batch_distrust(sweep, block);
  }
  progress_add(&sweep->progress, 0);
  return point;
}

static void note_outcome(Sweep *sweep, const Block *block, Rank rank, uint32_t index) {
  RunOutcome *outcome = sweep->outcomes ? &sweep->outcomes[block->run] : NULL;
  if (!outcome || (outcome->has_worst && rank < outcome->rank))
    return;
  uint64_t input[MAX_ARGUMENTS];
  sweep_input(sweep, block, index, input);
  if (!outcome->has_worst || rank > outcome->rank ||
      input_compare(input, outcome->worst_input) < 0) {
    memcpy(outcome->worst_input, input, sizeof input);
    outcome->rank = rank;
    outcome->has_worst = true;
  }
}

/* Settles close calls by MPFR. They are counted only the first time that their block is judged. */
static bool settle_close_calls(Sweep *sweep, const Order *order, const Harvest *harvest,
                               GError **error) {
  size_t room = MIN(harvest->close_count, CLOSE_CALLS_AT_ONCE);
  g_autofree Point *points = g_new(Point, room);
  g_autofree int *breaches = g_new(int, room);
  for (size_t start = 0; start < harvest->close_count; start += room) {
    const CloseCall *calls = harvest->close + start;
    size_t count = MIN(room, harvest->close_count - start);
#pragma omp parallel for schedule(dynamic, 8) num_threads(sweep->threads) if (count > 8)
    for (size_t i = 0; i < count; i++) {
      if (i % 64 == 0 ? !progress_add(&sweep->progress, order->fresh ? MIN(64, count - i) : 0)
                      : sweep->progress.cancelled)
        continue;
      uint64_t input[MAX_ARGUMENTS];
      sweep_input(sweep, &order->blocks[calls[i].block], calls[i].index, input);
      points[i] = measure_point(sweep->problem, input, calls[i].got);
      breaches[i] = breach_find(sweep, &points[i]);
    }
    if (!progress_check(&sweep->progress, error))
      return false;
    for (size_t i = 0; i < count; i++) {
      const Block *block = &order->blocks[calls[i].block];
      const Run *run = sweep_run_of(sweep, block);
      ledger_offer(&sweep->ledger, run->binade, &points[i]);
      breach_note(sweep, &points[i], breaches[i]);
      if (!order->fresh)
        continue;
      ledger_count_point(&sweep->ledger, run, &points[i]);
      sweep->ledger.figures->method.close_calls += block->tile != NO_SCREEN;
      if (outcome_is_mismatch(points[i].outcome)) {
        sweep->standings[block - sweep->blocks].mismatches[points[i].outcome]++;
        sweep->has_mismatch[points[i].outcome] = true;
      }
      if (points[i].outcome == OUTCOME_MEASURED)
        note_outcome(sweep, block, points[i].rank, calls[i].index);
    }
  }
  return true;
}

static void put_up_steps(Sweep *sweep, uint32_t block, const Contender *contender) {
  Candidate *most = &sweep->most_steps;
  if (!contender->key || (most->contender.key && contender->steps < most->contender.steps))
    return;
  if (most->contender.key && contender->steps == most->contender.steps) {
    uint64_t input[MAX_ARGUMENTS];
    uint64_t rival[MAX_ARGUMENTS];
    sweep_input(sweep, &sweep->blocks[block], key_index(contender->key), input);
    sweep_input(sweep, &sweep->blocks[most->block], key_index(most->contender.key), rival);
    if (input_compare(input, rival) >= 0)
      return;
  }
  *most = (Candidate){*contender, block};
}

/* The quick judge knows only ULP errors, which bound the others by way of the tile's values. */
static void bound_errors(const Tile *tile, Standing *standing) {
  double error = (double)rank_ulps(standing->top);
  double largest = ldexp(tile->largest, tile->scale);
  standing->absolute = log2_up(error * float_ulp(largest), 0);
  bool normal = tile->kind == TILE_WAVE || ldexp(tile->smallest, tile->scale) >= 0x1p-126;
  standing->relative = normal || error == 0 ? log2_up(error, -23) : INFINITY;
}

static void take_standing(Sweep *sweep, uint32_t index, const Block *block, const Tally *tally,
                          const Contender *contenders, int keep) {
  Standing *standing = &sweep->standings[index];
  Key top = block->quick ? tally->ceiling : contenders[0].key;
  standing->ceiling = tally->ceiling;
  standing->top = top ? key_rank(top) : 0;
  standing->steps = tally->steps;
  standing->steps_known = !block->quick || !top;
  standing->absolute = tally->absolute;
  standing->relative = tally->relative;
  if (block->quick) {
    if (sweep->screening->brief.wants_errors)
      bound_errors(sweep_tile_of(sweep, block), standing);
    return;
  }
  const Point *worst = ledger_binade_worst(&sweep->ledger, sweep_run_of(sweep, block)->binade);
  const Point *tenth = ledger_tenth_worst(&sweep->ledger);
  Rank least = worst && tenth ? MIN(worst->rank, tenth->rank) : 0;
  for (int k = 0; k < keep && contenders[k].key && key_rank(contenders[k].key) >= least; k++) {
    Candidate candidate = {contenders[k], index};
    g_array_append_val(sweep->candidates, candidate);
  }
  put_up_steps(sweep, index, &contenders[keep]);
}

static void count_harvest(Sweep *sweep, const Order *order, const Harvest *harvest) {
  Figures *figures = sweep->ledger.figures;
  for (int bin = 0; bin < HISTOGRAM_BINS; bin++)
    figures->histogram[bin] += harvest->histogram[bin];
  for (size_t i = 0; i < order->count; i++) {
    const Block *block = &order->blocks[i];
    const Tally *tally = harvest_tally(harvest, i);
    const Contender *contenders = harvest_contenders(harvest, order, i);
    uint32_t index = (uint32_t)(block - sweep->blocks);
    Standing *standing = &sweep->standings[index];
    standing->fingerprint = tally->fingerprint;
    standing->scrutiny = SCRUTINY_FIRST;
    standing->had_close_calls = tally->close_calls > 0;
    for (int kind = 0; kind < MISMATCH_KINDS; kind++) {
      standing->mismatches[kind] = tally->mismatches[kind];
      sweep->has_mismatch[kind] |= tally->mismatches[kind] > 0;
    }
    take_standing(sweep, index, block, tally, contenders, order->keep);
    ledger_count_block(&sweep->ledger, sweep_run_of(sweep, block), block, tally, standing->top);
    if (!block->quick && contenders[0].key)
      note_outcome(sweep, block, standing->top, key_index(contenders[0].key));
  }
}

/* Every figure rests on a second look seeing what the first saw. */
static bool check_repeatable(const Sweep *sweep, size_t index, const Tally *tally, GError **error) {
  if (tally->fingerprint == sweep->standings[index].fingerprint)
    return true;
  const Block *block = &sweep->blocks[index];
  const Format *format = &sweep->problem->measure.inputs[0];
  uint64_t first[MAX_ARGUMENTS];
  uint64_t last[MAX_ARGUMENTS];
  sweep_input(sweep, block, 0, first);
  sweep_input(sweep, block, block->count - 1, last);
  return fail_with(error,
                   "the subject gave different results for the same input, with x between %.9g and "
                   "%.9g: it keeps state, has a race, or depends on an element's position",
                   format_value(format, first[0]), format_value(format, last[0]));
}

/* Judges blocks, fewer at a time if their close calls overflow. `indices` are their places in the
 * batch, or NULL when they are the batch's own and judged for the first time. */
static bool judge_blocks(Sweep *sweep, Order order, const uint32_t *indices, GError **error) {
  const Block *end = order.blocks + order.count;
  size_t most = MAX_CONTENDER_SLOTS / (order.keep + 1);
  while (order.blocks < end) {
    size_t sure_calls = 0;
    for (order.count = 0; order.count < most && order.blocks + order.count < end; order.count++) {
      const Block *block = &order.blocks[order.count];
      sure_calls += block->tile == NO_SCREEN ? block->count : 0;
      if (sure_calls > MAX_CLOSE_CALLS / 2)
        break;
    }
    Harvest harvest;
    uint64_t done = sweep->progress.done;
    if (!sweep->engine->judge(sweep->engine, &order, &harvest, error))
      return false;
    g_debug("judged %zu blocks, with %zu close calls", order.count, harvest.close_count);
    if (harvest.close_count > MAX_CLOSE_CALLS) {
      sweep->progress.done = done;
      most = (order.count + 3) / 4;
      continue;
    }
    if (harvest.close_count < MAX_CLOSE_CALLS / 4)
      most = MIN(2 * most, (size_t)MAX_CONTENDER_SLOTS / (order.keep + 1));
    if (!indices)
      count_harvest(sweep, &order, &harvest);
    for (size_t i = 0; indices && i < order.count; i++) {
      if (!check_repeatable(sweep, indices[i], harvest_tally(&harvest, i), error))
        return false;
      /* The careful judge also audits the quick one's bound. */
      if (harvest_contenders(&harvest, &order, i)->least > sweep->standings[indices[i]].top &&
          !sweep->standings[indices[i]].had_close_calls)
        batch_distrust(sweep, &order.blocks[i]);
      take_standing(sweep, indices[i], &order.blocks[i], harvest_tally(&harvest, i),
                    harvest_contenders(&harvest, &order, i), order.keep);
      sweep->standings[indices[i]].scrutiny = SCRUTINY_CAREFUL;
    }
    if (!settle_close_calls(sweep, &order, &harvest, error))
      return false;
    order.blocks += order.count;
    indices = indices ? indices + order.count : NULL;
  }
  return true;
}

bool batch_judge(Sweep *sweep, GError **error) {
  g_array_set_size(sweep->candidates, 0);
  sweep->most_steps = (Candidate){0};
  sweep->inspection.block = SIZE_MAX;
  memset(sweep->has_mismatch, 0, sizeof sweep->has_mismatch);
  return judge_blocks(sweep, (Order){sweep->blocks, sweep->count, FEW_CONTENDERS, true}, NULL,
                      error);
}

bool batch_refine(Sweep *sweep, const uint32_t *chosen, size_t count, GError **error) {
  g_autofree Block *blocks = g_new(Block, count);
  for (size_t i = 0; i < count; i++) {
    blocks[i] = sweep->blocks[chosen[i]];
    blocks[i].quick = false;
  }
  return count == 0 ||
         judge_blocks(sweep, (Order){blocks, count, MAX_CONTENDERS, false}, chosen, error);
}

static Judgement judge_surely(Sweep *sweep, const Block *block, uint32_t index, uint64_t got) {
  uint64_t input[MAX_ARGUMENTS];
  sweep_input(sweep, block, index, input);
  Judgement judgement = judgement_of(OUTCOME_UNDECIDED);
  if (block->tile != NO_SCREEN)
    judgement =
        host_judges()[0]->point(&sweep->screening->brief, sweep_tile_of(sweep, block), input, got);
  if (judgement.outcome != OUTCOME_UNDECIDED || !progress_add(&sweep->progress, 0))
    return judgement;
  Point point = measure_point(sweep->problem, input, got);
  return (Judgement){point.outcome,
                     point.below,
                     point.steps,
                     point.rank,
                     point.rank,
                     point.rank ? INFINITY : 0,
                     1,
                     0};
}

bool batch_inspect(Sweep *sweep, size_t block, GError **error) {
  Inspection *inspection = &sweep->inspection;
  if (inspection->block == block)
    return true;
  Block bare = sweep->blocks[block];
  bare.tile = NO_SCREEN;
  bare.quick = false;
  Harvest harvest;
  if (!sweep->engine->judge(sweep->engine, &(Order){&bare, 1, 1, false}, &harvest, error) ||
      !check_repeatable(sweep, block, harvest.tallies, error))
    return false;
#pragma omp parallel for schedule(dynamic, 256) num_threads(sweep->threads) if (bare.count > 256)
  for (size_t i = 0; i < harvest.close_count; i++) {
    const CloseCall *call = &harvest.close[i];
    inspection->got[call->index] = call->got;
    inspection->judgements[call->index] =
        judge_surely(sweep, &sweep->blocks[block], call->index, call->got);
  }
  inspection->block = block;
  return progress_check(&sweep->progress, error);
}
