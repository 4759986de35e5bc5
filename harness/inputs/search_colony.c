#include "harness/inputs/search_colony.h"

#include "harness/inputs/region.h"

enum {
  MEMBERS = 64,
  RUNS = 48,          /* only the worst input of each run can become a member */
  REACH_LEVEL = 30,   /* a colony lives within 2^30 codes */
  SPREAD_LEVEL = 26,  /* and in the end covers about 2^26 of them */
  NEAREST_LEVEL = 34, /* it is founded within 2^34 to 2^40 codes of a candidate */
  FARTHEST_LEVEL = 40,
  TRIED_LEVEL = 19, /* a filter of 2^19 bits ends up turning away a sixth of the fresh inputs */
  DRAWS_PER_CHILD = 4,
  LEAP_PERIOD = 6,
  LEAP_LENGTHS = 6,
  DIGIT_BITS = 10,
};

/* Inputs are kept as offsets from the start of the colony's home. */
typedef struct Member {
  uint32_t offset;
  Rank rank;
} Member;

typedef struct Colony {
  uint64_t input[MAX_ARGUMENTS]; /* where it was founded */
  int argument;                  /* the one that varies */
  Span home;
  Random random;
  Member members[MEMBERS + 1]; /* worst error first */
  guint member_count;
  uint32_t brood[COLONY_BROOD];
  guint brood_count;
  guint first_run, end_run;
  uint64_t tried[(1 << TRIED_LEVEL) / 64];
} Colony;

struct Colonies {
  const Layout *layout;
  GPtrArray *all; /* Colony, by rising input, so that sorting a plan leaves their runs in place */
  int generation;
};

static Colony *found(const Layout *layout, const Candidate *parent, Random *random) {
  int argument = (int)random_below(random, layout->arity);
  const Domain *domain = &layout->domains[argument];
  Box box = box_at(parent->input);
  int level = random_between(random, NEAREST_LEVEL, FARTHEST_LEVEL);
  uint64_t code = random_code(random, domain_window(domain, parent->input[argument], level));
  Span home = domain_window(domain, code, REACH_LEVEL);
  box_set_side(&box, argument, home);
  if (parent->slow || !format_is_float(domain->format) || span_size(home) >> SPREAD_LEVEL == 0 ||
      layout_is_slow(layout, &box))
    return NULL;
  Colony *colony = g_new0(Colony, 1);
  memcpy(colony->input, parent->input, sizeof colony->input);
  colony->input[argument] = MIN(code, home.last - COLONY_FOUNDERS);
  colony->argument = argument;
  colony->home = home;
  colony->random = random_from(random_next(random));
  return colony;
}

static int colony_compare(const void *left, const void *right) {
  return input_compare((*(Colony *const *)left)->input, (*(Colony *const *)right)->input);
}

Colonies *colonies_new(const Layout *layout, const GArray *pool, guint count, Random *random) {
  Colonies *colonies = g_new(Colonies, 1);
  *colonies = (Colonies){layout, g_ptr_array_new_with_free_func(g_free), 0};
  for (guint i = 0; i < count; i++) {
    const Candidate *parent = &g_array_index(pool, Candidate, random_early(random, pool->len));
    Colony *colony = found(layout, parent, random);
    if (colony)
      g_ptr_array_add(colonies->all, colony);
  }
  g_ptr_array_sort(colonies->all, colony_compare);
  return colonies;
}

void colonies_free(Colonies *colonies) {
  g_ptr_array_unref(colonies->all);
  g_free(colonies);
}

/* Whether an offset is surely new; it is not from then on. */
static bool is_fresh(Colony *colony, uint64_t offset) {
  uint64_t founders = colony->input[colony->argument] - colony->home.first;
  uint64_t bit = offset * 0x9e3779b97f4a7c15 >> (64 - TRIED_LEVEL);
  bool tried = colony->tried[bit / 64] >> bit % 64 & 1;
  colony->tried[bit / 64] |= (uint64_t)1 << bit % 64;
  return !tried && offset - founders >= COLONY_FOUNDERS;
}

/* A radix sort, since qsort would take longer than judging the inputs does. */
static void sort_brood(Colony *colony) {
  uint32_t sorted[COLONY_BROOD];
  for (int shift = 0; shift < REACH_LEVEL; shift += DIGIT_BITS) {
    guint starts[(1 << DIGIT_BITS) + 1] = {0};
    for (guint i = 0; i < colony->brood_count; i++)
      starts[(colony->brood[i] >> shift) % (1 << DIGIT_BITS) + 1]++;
    for (int digit = 0; digit < 1 << DIGIT_BITS; digit++)
      starts[digit + 1] += starts[digit];
    for (guint i = 0; i < colony->brood_count; i++)
      sorted[starts[(colony->brood[i] >> shift) % (1 << DIGIT_BITS)]++] = colony->brood[i];
    memcpy(colony->brood, sorted, colony->brood_count * sizeof *sorted);
  }
}

static void breed(Colony *colony) {
  const Member *members = colony->members;
  guint count = colony->member_count;
  colony->brood_count = 0;
  for (int draw = 0;
       count > 0 && draw < DRAWS_PER_CHILD * COLONY_BROOD && colony->brood_count < COLONY_BROOD;
       draw++) {
    uint64_t bits = random_next(&colony->random);
    const Member *r = &members[leaning_early(bits << 42, count)];
    const Member *q = &members[leaning_early(bits << 21, count)];
    const Member *p = &members[multiply_high(bits, count)];
    /* Some strides are repeated, or members that lie close together would keep the colony small. */
    uint64_t strides = draw % LEAP_PERIOD ? 1 : 2 + draw / LEAP_PERIOD % LEAP_LENGTHS;
    uint64_t offset = r->offset + strides * ((uint64_t)q->offset - p->offset);
    bool promising = r->rank + q->rank >= p->rank + members[count - 1].rank;
    if (promising && offset < span_size(colony->home) && is_fresh(colony, offset))
      colony->brood[colony->brood_count++] = (uint32_t)offset;
  }
  sort_brood(colony);
}

static void add_founders(const Colony *colony, Builder *builder) {
  Box box = box_at(colony->input);
  Region region = region_of(&box);
  Side *side = &region.sides[colony->argument];
  side->size = COLONY_FOUNDERS / RUNS;
  for (int run = 0; run < RUNS; run++, side->first += side->size)
    region_sample(builder, &region, side->size);
}

static void add_brood(const Colony *colony, Builder *builder) {
  int arity = builder->layout->arity;
  for (guint run = 0; run < RUNS; run++) {
    guint first = colony->brood_count * run / RUNS;
    guint end = colony->brood_count * (run + 1) / RUNS;
    if (first == end)
      continue;
    Box box = box_at(colony->input);
    box_set_side(&box, colony->argument,
                 (Span){colony->home.first + colony->brood[first],
                        colony->home.first + colony->brood[end - 1]});
    uint64_t *row = builder_add_list(builder, &box, end - first);
    for (guint i = first; i < end; i++, row += arity) {
      for (int a = 0; a < arity; a++)
        row[a] = a == colony->argument ? colony->home.first + colony->brood[i] : colony->input[a];
    }
  }
}

bool colonies_breed(Colonies *colonies, Builder *builder) {
  if (colonies->generation == COLONY_GENERATIONS)
    return false;
  bool founding = colonies->generation++ == 0;
#pragma omp parallel for schedule(dynamic, 8)
  for (guint i = 0; i < colonies->all->len; i++)
    breed(g_ptr_array_index(colonies->all, i));
  for (guint i = 0; i < colonies->all->len; i++) {
    Colony *colony = g_ptr_array_index(colonies->all, i);
    colony->first_run = builder->plan->runs->len;
    if (founding)
      add_founders(colony, builder);
    else
      add_brood(colony, builder);
    colony->end_run = builder->plan->runs->len;
  }
  return builder->plan->points > 0;
}

static void admit(Colony *colony, Member member) {
  guint place = colony->member_count;
  for (; place > 0 && colony->members[place - 1].rank < member.rank; place--)
    colony->members[place] = colony->members[place - 1];
  colony->members[place] = member;
  colony->member_count = MIN(colony->member_count + 1, MEMBERS);
}

void colonies_learn(Colonies *colonies, const RunOutcome *outcomes) {
  for (guint i = 0; i < colonies->all->len; i++) {
    Colony *colony = g_ptr_array_index(colonies->all, i);
    guint slow = 0;
    for (guint run = colony->first_run; run < colony->end_run; run++) {
      uint64_t offset = outcomes[run].worst_input[colony->argument] - colony->home.first;
      if (outcomes[run].has_worst)
        admit(colony, (Member){(uint32_t)offset, outcomes[run].rank});
      slow += outcomes[run].slow;
    }
    /* A colony that no screen serves would cost more than the rest of the search. */
    if (slow > RUNS / 2)
      colony->member_count = 0;
  }
}

void colonies_harvest(const Colonies *colonies, GArray *pool) {
  for (guint i = 0; i < colonies->all->len; i++) {
    const Colony *colony = g_ptr_array_index(colonies->all, i);
    Candidate candidate = {.rank = colony->members[0].rank};
    memcpy(candidate.input, colony->input, sizeof candidate.input);
    candidate.input[colony->argument] = colony->home.first + colony->members[0].offset;
    candidate.levels[colony->argument] = NEAREST_LEVEL;
    g_array_append_vals(pool, &candidate, colony->member_count > 0);
  }
}
