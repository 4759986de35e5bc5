#include "reference/tiles/tiling.h"

#include "reference/tiles/quick_choice.h"

enum {
  /* An anchor costs 3 calls of MPFR and a polynomial 21. */
  ANCHOR_POINTS = 16,
  POLYNOMIAL_POINTS = 48,
  /* Beside a twin, a tile must serve this many points, and 1/64 of the binade's. */
  POINTS_BESIDE_TWIN = 1 << 11,
  DEPTH_BESIDE_TWIN = 6,
};

typedef struct Node {
  uint64_t first, last;
  uint64_t from, to; /* the demand's positions that lie here */
  int halvings;      /* 0 until a polynomial has been tried */
  bool split;        /* for this demand */
  Tile *tile;
  struct Node *halves;
} Node;

struct Tiling {
  Stretch stretch;
  Node root;
};

Tiling *tiling_new(const Stretch *stretch) {
  Tiling *tiling = g_new(Tiling, 1);
  *tiling = (Tiling){*stretch, {.first = stretch->first, .last = stretch->last}};
  return tiling;
}

static void node_clear(Node *node) {
  for (int half = 0; node->halves && half < 2; half++)
    node_clear(&node->halves[half]);
  g_free(node->halves);
  g_free(node->tile);
}

void tiling_free(Tiling *tiling) {
  if (tiling)
    node_clear(&tiling->root);
  g_free(tiling);
}

static int fit_codes(const Tiling *tiling, uint64_t first, uint64_t last, Effort effort,
                     Tile *tile) {
  Stretch stretch = tiling->stretch;
  const Format *format = &stretch.problem->measure.inputs[stretch.axis];
  /* Zero and infinity are binades of their own, and begin those of the subnormals and NaNs. */
  stretch.first = first + (format_is_zero(format, first) || format_is_infinite(format, first));
  stretch.last = last;
  int halvings = tile_fit(&stretch, effort, tile);
  if (halvings == 0)
    quick_choose(&stretch, tile);
  return halvings;
}

/* Whether even the smallest tiles fail, as they do where a function swings within a few inputs. */
static bool is_hopeless(const Tiling *tiling) {
  uint64_t length = (tiling->root.last - tiling->root.first + 1) >> DEPTH_BESIDE_TWIN;
  for (uint64_t place = 5; length > 0 && place < 1 << DEPTH_BESIDE_TWIN; place += 29) {
    Tile tile;
    uint64_t first = tiling->root.first + place * length;
    if (fit_codes(tiling, first, first + length - 1, EFFORT_POLYNOMIAL, &tile) == 0)
      return false;
  }
  return true;
}

static uint64_t position_of(const Demand *demand, uint64_t code, uint64_t from, uint64_t to) {
  while (from < to) {
    uint64_t middle = from + (to - from) / 2;
    if (demand->code_at(demand, middle) < code)
      from = middle + 1;
    else
      to = middle;
  }
  return from;
}

static void fit_node(Tiling *tiling, Node *node, const Demand *demand, int skip) {
  uint64_t points = node->to - node->from;
  uint64_t worthwhile = demand->has_twin
                            ? MAX(POINTS_BESIDE_TWIN, demand->count >> (DEPTH_BESIDE_TWIN + 1))
                            : POLYNOMIAL_POINTS;
  bool is_root = node == &tiling->root;
  node->split = false;
  bool too_few = points < (is_root ? ANCHOR_POINTS : worthwhile);
  /* Even a few points can use the tiles that an earlier demand paid for. */
  if (node->tile || points == 0 || (too_few && !node->halves) || node->first == node->last ||
      !demand->goes_on(demand))
    return;
  if (!node->halves && !node->halvings && (skip <= 0 || points < 2 * worthwhile)) {
    Tile tile;
    Effort effort = points < worthwhile ? EFFORT_ANCHOR : EFFORT_POLYNOMIAL;
    int halvings = fit_codes(tiling, node->first, node->last, effort, &tile);
    if (halvings == 0)
      node->tile = g_memdup2(&tile, sizeof tile);
    if (halvings == 0 || effort == EFFORT_ANCHOR)
      return;
    node->halvings = halvings;
  }
  if (is_root && demand->has_twin && !node->halves && is_hopeless(tiling))
    return;

  uint64_t middle = node->first + (node->last - node->first) / 2 + 1;
  if (!node->halves) {
    node->halves = g_new(Node, 2);
    node->halves[0] = (Node){.first = node->first, .last = middle - 1};
    node->halves[1] = (Node){.first = middle, .last = node->last};
  }
  node->split = true;
  node->halves[0].from = node->from;
  node->halves[0].to = node->halves[1].from = position_of(demand, middle, node->from, node->to);
  node->halves[1].to = node->to;
  int next_skip = (node->halvings ? node->halvings : skip) - 1;
  for (int half = 0; half < 2; half++) {
    Node *child = &node->halves[half];
    /* A task costs far more than a step down to tiles that are already there. */
    if (child->tile || child->halves || child->to - child->from < worthwhile) {
      fit_node(tiling, child, demand, next_skip);
      continue;
    }
#pragma omp task default(none) firstprivate(tiling, child, demand, next_skip)
    fit_node(tiling, child, demand, next_skip);
  }
}

void tiling_fit(Tiling *tiling, const Demand *demand) {
  tiling->root.from = 0;
  tiling->root.to = demand->count;
  fit_node(tiling, &tiling->root, demand, 0);
}

static void visit_node(const Node *node, TileVisitor *visit, void *context) {
  if (node->split) {
    visit_node(&node->halves[0], visit, context);
    visit_node(&node->halves[1], visit, context);
  } else if (node->from < node->to) {
    visit(context, node->tile, node->from, node->to);
  }
}

void tiling_visit(const Tiling *tiling, TileVisitor *visit, void *context) {
  visit_node(&tiling->root, visit, context);
}
