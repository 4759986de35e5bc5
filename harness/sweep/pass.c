#include "harness/sweep/pass.h"

#include "harness/inputs/search.h"
#include "kernels/quick.h"

enum { AUDITED_POINTS = 256 };

static const Segment *segment_at(const Sweep *sweep, size_t index) {
  return &g_array_index(sweep->screening->segments, Segment, index);
}

/* Judges seeded single points where the subject runs, and has MPFR measure them too. */
static bool audit(Sweep *sweep, GError **error) {
  size_t segments = sweep->screening->segments->len;
  Block blocks[AUDITED_POINTS];
  Order order = {.blocks = blocks, .keep = 1};
  for (size_t i = 0; i < MIN(AUDITED_POINTS, 4 * segments); i++) {
    uint64_t random = scramble(scramble(sweep->request->sampling.seed) + sweep->audits++);
    const Segment *segment = segment_at(sweep, multiply_high(random, segments));
    if (segment->tile != NO_SCREEN)
      blocks[order.count++] =
          (Block){segment->start + multiply_high(scramble(random), segment->count), segment->run, 1,
                  segment->tile, false};
  }
  Harvest harvest;
  if (order.count > 0 && !sweep->engine->judge(sweep->engine, &order, &harvest, error))
    return false;
  uint64_t audited = 0;
#pragma omp parallel for schedule(dynamic, 4) num_threads(sweep->threads) reduction(+ : audited)
  for (size_t i = 0; i < order.count; i++) {
    const Contender *contender = harvest_contenders(&harvest, &order, i);
    if (contender->key)
      batch_confirm(sweep, &blocks[i], contender);
    audited += contender->key != 0;
  }
  sweep->ledger.figures->method.audited += audited;
  return true;
}

static bool settle_batch(Sweep *sweep, GError **error) {
  Progress *progress = &sweep->progress;
  bool done = progress_phase(progress, "blocks") && batch_judge(sweep, error) &&
              progress_phase(progress, "judging") && settle_ranking(sweep, error) &&
              progress_phase(progress, "ranking") && settle_intervals(sweep, error) &&
              settle_breaches(sweep, error) && progress_phase(progress, "failures");
  sweep->count = 0;
  return done;
}

static void note_method(Sweep *sweep, const Segment *segment, const Tile *tile) {
  ScreenKind kind = tile ? (tile->kind == TILE_WAVE ? SCREEN_WAVE : SCREEN_TILE)
                         : (segment->tile == TWIN_SCREEN ? SCREEN_TWIN : SCREEN_MPFR);
  sweep->ledger.figures->method.points[kind] += segment->count;
  if (sweep->outcomes && kind == SCREEN_MPFR &&
      2 * segment->count >= g_array_index(sweep->plan->runs, Run, segment->run).count)
    sweep->outcomes[segment->run].slow = true;
}

static bool judge_segment(Sweep *sweep, const Segment *segment, GError **error) {
  Block block = {.start = segment->start, .run = segment->run, .tile = segment->tile};
  const Pattern *pattern = &sweep_run_of(sweep, &block)->pattern;
  const Tile *tile = sweep_tile_of(sweep, &block);
  note_method(sweep, segment, tile);
  /* A search needs each run's worst point, which only the careful judge names. */
  block.quick = tile && tile->quick != QUICK_NONE && !sweep->outcomes &&
                pattern_is_dense(pattern, sweep->problem->measure.arity);
  for (uint64_t end = segment->start + segment->count; block.start < end && !sweep->contradicted;
       block.start += block.count) {
    /* A quick block that starts inside a span ends with it. */
    uint32_t inside = block.quick ? (pattern->axes[0].first + block.start) % QUICK_SPAN : 0;
    block.count = (uint32_t)MIN(end - block.start,
                                inside ? QUICK_SPAN - inside : sweep->engine->block_points);
    sweep->blocks[sweep->count++] = block;
    if (sweep->count == MAX_BLOCKS && !settle_batch(sweep, error))
      return false;
  }
  return true;
}

static bool load(Sweep *sweep, GError **error) {
  const Plan *plan = sweep->plan;
  const GArray *tiles = sweep->screening->tiles;
  Job job = {&sweep->screening->brief,
             (const Run *)(void *)plan->runs->data,
             plan->runs->len,
             (const uint64_t *)(void *)plan->list->data,
             plan->list->len,
             (const Tile *)(void *)tiles->data,
             tiles->len};
  return sweep->engine->load(sweep->engine, &job, error);
}

bool pass_run(Sweep *sweep, GError **error) {
  progress_phase(&sweep->progress, "planning");
  if (!sweep->covered)
    screening_cover(sweep->screening, sweep->plan, sweep->trust, sweep->threads, &sweep->progress);
  progress_phase(&sweep->progress, "fitting");
  Method *method = &sweep->ledger.figures->method;
  method->tiles = MAX(method->tiles, sweep->screening->tiles->len);
  if (!progress_check(&sweep->progress, error) || !load(sweep, error) || !audit(sweep, error))
    return false;
  progress_phase(&sweep->progress, "audit");
  sweep->count = 0;
  for (size_t s = 0; s < sweep->screening->segments->len && !sweep->contradicted; s++)
    if (!judge_segment(sweep, segment_at(sweep, s), error))
      return false;
  return sweep->contradicted || settle_batch(sweep, error);
}

bool pass_time(Sweep *sweep, double *nanoseconds, GError **error) {
  enum { SAMPLES = 256 };
  /* Evenly spaced through the plan, and as much of each run as a block holds. */
  Block blocks[SAMPLES];
  uint32_t most = sweep->engine->block_points == MAX_BLOCK_POINTS ? MAX_BLOCK_POINTS : 128;
  uint64_t passed = 0;
  uint32_t run = 0;
  for (size_t i = 0; i < SAMPLES; i++) {
    uint64_t position = (uint64_t)(((double)i + 0.5) / SAMPLES * (double)sweep->plan->points);
    const Run *runs = (const Run *)(void *)sweep->plan->runs->data;
    for (; run + 1 < sweep->plan->runs->len && passed + runs[run].count <= position; run++)
      passed += runs[run].count;
    uint32_t count = (uint32_t)MIN(most, runs[run].count);
    blocks[i] =
        (Block){MIN(position - passed, runs[run].count - count), run, count, NO_SCREEN, false};
  }
  return sweep->engine->time(sweep->engine, &(Order){.blocks = blocks, .count = SAMPLES, .keep = 1},
                             nanoseconds, error);
}
