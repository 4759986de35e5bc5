#include "harness/sweep/batch.h"

#include "harness/inputs/search.h"
#include "harness/sweep/head_start.h"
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
        sweep->envelope.mismatches[points[i].outcome] = 1;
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

/* Puts up what the careful judge named in a part of a block, which starts at `offset`. */
static void put_up(Sweep *sweep, uint32_t block, uint32_t offset, const Contender *contenders,
                   int keep) {
  const Point *worst =
      ledger_binade_worst(&sweep->ledger, sweep_run_of(sweep, &sweep->blocks[block])->binade);
  const Point *tenth = ledger_tenth_worst(&sweep->ledger);
  Rank least = worst && tenth ? MIN(worst->rank, tenth->rank) : 0;
  for (int k = 0; k < keep && contenders[k].key && key_rank(contenders[k].key) >= least; k++) {
    Candidate candidate = {contenders[k], block};
    candidate.contender.key -= offset;
    g_array_append_val(sweep->candidates, candidate);
  }
  Contender furthest = contenders[keep];
  furthest.key -= furthest.key ? offset : 0;
  put_up_steps(sweep, block, &furthest);
}

static void widen(Standing *envelope, Rank top, uint64_t steps, float absolute, float relative) {
  envelope->top = MAX(envelope->top, top);
  envelope->steps = MAX(envelope->steps, steps);
  envelope->absolute = MAX(envelope->absolute, absolute);
  envelope->relative = MAX(envelope->relative, relative);
}

static void count_block(Sweep *sweep, const Block *block, const Tally *tally, Key top,
                        Standing *envelope) {
  Standing *standing = &sweep->standings[block - sweep->blocks];
  *standing = (Standing){.fingerprint = tally->fingerprint,
                         .ceiling = tally->ceiling,
                         .span_fingerprint = tally->span_fingerprint,
                         .other_spans = tally->other_spans,
                         .top = top ? key_rank(top) : 0,
                         .steps = tally->steps,
                         .absolute = tally->absolute,
                         .relative = tally->relative,
                         .steps_known = !block->quick || !top,
                         .had_close_calls = tally->close_calls > 0};
  if (block->quick && sweep->screening->brief.wants_errors)
    bound_errors(sweep_tile_of(sweep, block), standing);
  for (int kind = 0; kind < MISMATCH_KINDS; kind++) {
    standing->mismatches[kind] = tally->mismatches[kind];
    envelope->mismatches[kind] |= tally->mismatches[kind];
  }
  widen(envelope, standing->top, standing->steps, standing->absolute, standing->relative);
  ledger_count_block(&sweep->ledger, sweep_run_of(sweep, block), block, tally, standing->top);
}

/* The first block at or after an index that starts a binade. */
static size_t binade_start(const Sweep *sweep, const Order *order, size_t index) {
  while (index > 0 && index < order->count &&
         sweep_run_of(sweep, &order->blocks[index])->binade ==
             sweep_run_of(sweep, &order->blocks[index - 1])->binade)
    index++;
  return index;
}

static void count_harvest(Sweep *sweep, const Order *order, const Harvest *harvest) {
  for (int bin = 0; bin < HISTOGRAM_BINS; bin++)
    sweep->ledger.figures->histogram[bin] += harvest->histogram[bin];
  /* With one argument no cell lies in two binades, so threads that keep to their own share nothing.
   */
  size_t slices = sweep->problem->measure.arity == 1 ? sweep_slices(sweep, order->count) : 1;
  size_t careful = 0;
#pragma omp parallel for num_threads(sweep->threads) if (slices > 1) reduction(+ : careful)
  for (size_t slice = 0; slice < slices; slice++) {
    Standing envelope = standing_empty();
    size_t end = binade_start(sweep, order, order->count * (slice + 1) / slices);
    for (size_t i = binade_start(sweep, order, order->count * slice / slices); i < end; i++) {
      const Block *block = &order->blocks[i];
      const Tally *tally = harvest_tally(harvest, i);
      count_block(sweep, block, tally,
                  block->quick ? tally->ceiling : harvest_contenders(harvest, order, i)->key,
                  &envelope);
      careful += !block->quick;
    }
#pragma omp critical(envelope)
    {
      widen(&sweep->envelope, envelope.top, envelope.steps, envelope.absolute, envelope.relative);
      for (int kind = 0; kind < MISMATCH_KINDS; kind++)
        sweep->envelope.mismatches[kind] |= envelope.mismatches[kind];
    }
  }
  for (size_t i = 0; careful > 0; i++) {
    const Block *block = &order->blocks[i];
    if (block->quick)
      continue;
    const Contender *contenders = harvest_contenders(harvest, order, i);
    put_up(sweep, (uint32_t)(block - sweep->blocks), 0, contenders, order->keep);
    if (contenders->key)
      note_outcome(sweep, block, key_rank(contenders->key), key_index(contenders->key));
    careful--;
  }
}

/* Every figure rests on a second look seeing what the first saw. */
static bool check_repeatable(const Sweep *sweep, size_t index, uint64_t first_time, uint64_t now,
                             GError **error) {
  if (now == first_time)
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

/* Part of a chosen block. Small parts keep a whole GPU busy with only a few blocks. */
typedef struct Part {
  uint32_t block, offset;
  Standing *renewed; /* what the block's parts add up to */
} Part;

static void take_part(Sweep *sweep, const Part *part, const Tally *tally,
                      const Contender *contenders, int keep) {
  const Standing *earlier = &sweep->standings[part->block];
  /* The careful judge also audits the quick one's bound. */
  if (contenders->least > earlier->top && !earlier->had_close_calls)
    batch_distrust(sweep, &sweep->blocks[part->block]);
  put_up(sweep, part->block, part->offset, contenders, keep);
  part->renewed->fingerprint += tally->fingerprint;
  part->renewed->ceiling =
      MAX(part->renewed->ceiling, tally->ceiling ? tally->ceiling - part->offset : 0);
  widen(part->renewed, contenders->key ? key_rank(contenders->key) : 0, tally->steps,
        tally->absolute, tally->relative);
}

/* Judges blocks, fewer at a time if their close calls overflow. Without `parts` they are the
 * batch's own, judged for the first time. */
static bool judge_blocks(Sweep *sweep, Order order, const Part *parts, GError **error) {
  const Block *end = order.count ? order.blocks + order.count : order.blocks;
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
    if (!parts)
      count_harvest(sweep, &order, &harvest);
    for (size_t i = 0; parts && i < order.count; i++)
      take_part(sweep, parts + i, harvest_tally(&harvest, i),
                harvest_contenders(&harvest, &order, i), order.keep);
    if (!settle_close_calls(sweep, &order, &harvest, error))
      return false;
    order.blocks += order.count;
    parts = parts ? parts + order.count : NULL;
  }
  return true;
}

/* For about as long as a large GPU needs for the batch. */
static void prepare_next(void *context) {
  enum { QUICK_POINTS_A_MICROSECOND = 700000, CAREFUL_POINTS_A_MICROSECOND = 12000 };
  const Sweep *sweep = context;
  const Block *typical = &sweep->blocks[sweep->count / 3];
  uint64_t microseconds = sweep->plan->points / (typical->quick ? QUICK_POINTS_A_MICROSECOND
                                                                : CAREFUL_POINTS_A_MICROSECOND);
  if (microseconds > 1000)
    head_start_work(sweep->request->next, sweep->threads,
                    g_get_monotonic_time() + (int64_t)MIN(microseconds, 100000));
}

bool batch_judge(Sweep *sweep, GError **error) {
  g_array_set_size(sweep->candidates, 0);
  sweep->most_steps = (Candidate){0};
  sweep->inspection.block = SIZE_MAX;
  sweep->envelope = standing_empty();
  Order order = {
      sweep->blocks, sweep->count, FEW_CONTENDERS, true, sweep->request->next ? prepare_next : NULL,
      sweep};
  return judge_blocks(sweep, order, NULL, error);
}

static bool takes_whole(const Sweep *sweep, Choice choice) {
  const Block *block = &sweep->blocks[choice.block];
  const Standing *standing = &sweep->standings[choice.block];
  return choice.whole || !block->quick || block->count <= QUICK_SPAN ||
         standing->scrutiny != SCRUTINY_FIRST;
}

static bool renew(Sweep *sweep, Choice choice, const Standing *renewed, GError **error) {
  Standing *standing = &sweep->standings[choice.block];
  bool whole = takes_whole(sweep, choice);
  standing->ceiling = MAX(renewed->ceiling, whole ? 0 : standing->other_spans);
  standing->scrutiny = whole ? SCRUTINY_CAREFUL : SCRUTINY_WORST_SPAN;
  if (whole) {
    standing->top = renewed->top;
    standing->steps = renewed->steps;
    standing->absolute = renewed->absolute;
    standing->relative = renewed->relative;
    standing->steps_known = true;
  }
  return check_repeatable(sweep, choice.block,
                          whole ? standing->fingerprint : standing->span_fingerprint,
                          renewed->fingerprint, error);
}

bool batch_refine(Sweep *sweep, const Choice *chosen, size_t count, GError **error) {
  size_t room = count * (sweep->engine->block_points / QUICK_SPAN);
  g_autofree Block *blocks = g_new(Block, room);
  g_autofree Part *parts = g_new(Part, room);
  g_autofree Standing *renewed = g_new(Standing, count);
  size_t used = 0;
  for (size_t i = 0; i < count; i++) {
    const Block *block = &sweep->blocks[chosen[i].block];
    bool whole = takes_whole(sweep, chosen[i]);
    uint32_t offset = whole ? 0 : key_index(sweep->standings[chosen[i].block].ceiling);
    renewed[i] = standing_empty();
    do {
      blocks[used] = (Block){block->start + offset, block->run,
                             MIN(block->count - offset, QUICK_SPAN), block->tile, false};
      parts[used++] = (Part){chosen[i].block, offset, &renewed[i]};
      offset += QUICK_SPAN;
    } while (whole && offset < block->count);
  }
  if (!judge_blocks(sweep, (Order){.blocks = blocks, .count = used, .keep = MAX_CONTENDERS}, parts,
                    error))
    return false;
  for (size_t i = 0; i < count; i++)
    if (!renew(sweep, chosen[i], &renewed[i], error))
      return false;
  return true;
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
  if (!sweep->engine->judge(sweep->engine, &(Order){.blocks = &bare, .count = 1, .keep = 1},
                            &harvest, error) ||
      !check_repeatable(sweep, block, sweep->standings[block].fingerprint,
                        harvest.tallies->fingerprint, error))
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
