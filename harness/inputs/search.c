/* An evolutionary search. Every trial after the survey has the same number of points, so the worst
 * errors of two trials compare fairly, and a stretch yields candidates in proportion to the
 * thickness of its errors' tail. Each round tries again near the best candidates. The pool shrinks
 * from round to round, which raises the error that it takes to stay in it. */
#include "harness/inputs/search.h"

#include "harness/inputs/search_windows.h"

enum {
  ROUNDS = 32,
  ROUND_TRIALS = 512, /* at least, and under twice as many, given the budget */
  SHORTEST_TRIAL_LEVEL = 4,
  FIRST_POOL = 512,
  LAST_POOL = 16,
  FIRST_CROWD = 4,
  TELLING_RUN = 256, /* a shorter run may go to MPFR only because a tile would not pay */
};

struct Search {
  Layout *layout;
  Plan *survey;    /* until it is handed over */
  GArray *binades; /* the survey's */
  Windows *windows;
  GArray *pool; /* Candidate */
  Random random;
  uint64_t budget, spent;
  int round, trial_level;
};

Search *search_new(const Problem *problem, const Sampling *sampling, GError **error) {
  g_autoptr(Search) search = g_new0(Search, 1);
  Sampling survey = *sampling;
  survey.search = true;
  search->layout = layout_new(problem, &survey);
  search->budget = search->layout->search_budget;
  search->survey = plan_new(problem, &survey, error);
  if (!search->survey)
    return NULL;
  search->binades = g_array_ref(search->survey->binades);
  search->pool = g_array_new(FALSE, FALSE, sizeof(Candidate));
  search->random = random_from(~sampling->seed);
  search->spent = search->survey->points;
  if (search->survey->coverage != COVERAGE_SEARCHED)
    search->budget = search->spent;
  search->trial_level =
      MAX(floor_log2(search->budget / ROUNDS / ROUND_TRIALS | 1), SHORTEST_TRIAL_LEVEL);
  search->windows = windows_new(search->layout, search->binades, search->trial_level);
  return g_steal_pointer(&search);
}

void search_free(Search *search) {
  if (!search)
    return;
  g_clear_pointer(&search->windows, windows_free);
  g_clear_pointer(&search->pool, g_array_unref);
  g_clear_pointer(&search->binades, g_array_unref);
  plan_free(search->survey);
  layout_free(search->layout);
  g_free(search);
}

uint64_t search_budget(const Search *search) { return search->budget; }

/* From `first` to `last` in equal ratios as `part` goes from 0 to 1. */
static guint between(double first, double last, double part) {
  return (guint)lround(first * pow(last / first, part));
}

static Plan *plan_round(Search *search) {
  double part = (double)search->round / (ROUNDS - 1);
  pool_select(search->pool, search->layout, between(FIRST_POOL, LAST_POOL, part),
              between(FIRST_CROWD, LAST_POOL, part));
  int rounds_left = ROUNDS - search->round++;
  uint64_t trials = ((search->budget - search->spent) >> search->trial_level) / rounds_left;
  trials = MIN(trials, 2 * (uint64_t)ROUND_TRIALS);
  Builder builder = builder_start(search->layout, random_next(&search->random));
  g_array_append_vals(builder.plan->binades, search->binades->data, search->binades->len);
  for (uint64_t i = 0; i < trials; i++) {
    const Candidate *parent = &g_array_index(search->pool, Candidate, i % search->pool->len);
    windows_add_trial(search->windows, &builder, parent, rounds_left == 1 && i < search->pool->len);
  }
  search->spent += builder.plan->points;
  return builder_finish(&builder);
}

Plan *search_next(Search *search) {
  if (search->survey)
    return g_steal_pointer(&search->survey);
  while (search->round < ROUNDS && search->spent < search->budget && search->pool->len > 0) {
    g_autoptr(Plan) plan = plan_round(search);
    if (plan->points > 0)
      return g_steal_pointer(&plan);
  }
  return NULL;
}

void search_learn(Search *search, const Plan *plan, const RunOutcome *outcomes) {
  for (guint i = 0; i < plan->runs->len; i++) {
    const Run *run = &g_array_index(plan->runs, Run, i);
    if (!outcomes[i].has_worst)
      continue;
    Candidate candidate = {.rank = outcomes[i].rank,
                           .slow = outcomes[i].slow && !run->pattern.listed &&
                                   run->count >= TELLING_RUN};
    memcpy(candidate.input, outcomes[i].worst_input, sizeof candidate.input);
    for (int a = 0; a < search->layout->arity; a++)
      candidate.levels[a] = floor_log2(span_size(box_side(&run->box, a)));
    g_array_append_val(search->pool, candidate);
  }
}
