/* A row's cells as a page draws them. Where room is short, neighbours all take the largest error
 * among them, which packs to almost nothing: a peak may widen, but it never sinks or vanishes. */
#include "reports/account.h"
#include "reports/html/allowance.h"
#include "reports/html/page.h"

/* A level is a rank rounded up to so many bits after its leading one. */
enum { FINE_BITS = 14, COARSE_BITS = 6, WIDEST_GROUP = 256, COARSE_BUDGET = 24000 };
enum { MARK_MISMATCH = 1, MARK_UNJUDGED = 2, MARK_UNMEASURED = 4 };

/* A stretch of one argument. Its figures are kept only for the counts of a shift. */
typedef struct Span {
  uint64_t first, last, points, misrounded, mismatches, unjudged, level;
} Span;

typedef struct Tile {
  uint64_t spans[2], level, marks;
} Tile;

static const Column span_columns[] = {COLUMN(Span, first),      COLUMN(Span, last),
                                      COLUMN(Span, points),     COLUMN(Span, misrounded),
                                      COLUMN(Span, mismatches), COLUMN(Span, unjudged),
                                      COLUMN(Span, level),      {0}};

static const Column tile_columns[] = {
    COLUMN(Tile, spans[0]), COLUMN(Tile, spans[1]), COLUMN(Tile, level), COLUMN(Tile, marks), {0}};

static uint64_t level_of(Rank rank, int bits) {
  uint64_t unit = (uint64_t)1 << (52 - bits);
  return rank ? (double_bits((double)rank) - double_bits(1) + unit - 1) / unit + 1 : 0;
}

static json_t *packed_json(GArray *records, const Column *columns, size_t *bytes) {
  g_autofree char *text = records_pack(records, columns);
  *bytes += strlen(text);
  return json_string_nocheck(text);
}

/* Cells come row by row, so the span is nearly always at `near` or just after it. */
static uint64_t span_find(GArray *spans, uint64_t first, uint64_t last, uint64_t near) {
  enum { SEARCHED = 512 };
  for (uint64_t i = 0; i < MIN(spans->len, SEARCHED); i++) {
    uint64_t place = near + i < spans->len ? near + i : near + i - spans->len;
    const Span *span = &g_array_index(spans, Span, place);
    if (span->first == first && span->last == last)
      return place;
  }
  g_array_append_vals(spans, &(Span){.first = first, .last = last}, 1);
  return spans->len - 1;
}

static void tiles_place(const Result *result, GArray *tiles, GArray *const *axes) {
  const CellFigures *cells = (const CellFigures *)result->figures.cells->data;
  Tile *tile = (Tile *)tiles->data;
  bool flat = result->measure.arity == 1;
  if (flat)
    g_array_set_size(axes[0], tiles->len);
  for (unsigned i = 0; i < tiles->len; i++) {
    const CellFigures *cell = &cells[i];
    tile[i].marks = (cell->mismatches ? MARK_MISMATCH : 0) | (cell->unjudged ? MARK_UNJUDGED : 0) |
                    (cell->points == cell->mismatches ? MARK_UNMEASURED : 0);
    if (flat) {
      tile[i].spans[0] = i;
      g_array_index(axes[0], Span, i) = (Span){.first = cell->first[0], .last = cell->last[0]};
      continue;
    }
    for (int a = 0; a < 2; a++)
      tile[i].spans[a] =
          span_find(axes[a], cell->first[a], cell->last[a], i ? tile[i - 1].spans[a] : 0);
    if (result->by_count) {
      Span *count = &g_array_index(axes[1], Span, tile[i].spans[1]);
      count->points += cell->points;
      count->misrounded += cell->misrounded;
      count->mismatches += cell->mismatches;
      count->unjudged += cell->unjudged;
    }
  }
}

/* Whether a cell lies next to the one before it on the page. */
static bool adjoins(const Measure *measure, const CellFigures *cell) {
  int along = measure->arity > 1;
  const CellFigures *before = cell - 1;
  return (!along || cell->first[0] == before->first[0]) &&
         cell->first[along] == before->last[along] + 1 &&
         !((cell->first[along] ^ before->first[along]) & measure->inputs[along].sign);
}

static void tiles_level(const Result *result, GArray *tiles, int bits, size_t group) {
  const CellFigures *cells = (const CellFigures *)result->figures.cells->data;
  for (unsigned start = 0, end; start < tiles->len; start = end) {
    Rank rank = cells[start].rank;
    for (end = start + 1;
         end < MIN(tiles->len, start + group) && adjoins(&result->measure, &cells[end]); end++)
      rank = MAX(rank, cells[end].rank);
    uint64_t level = level_of(rank, bits);
    for (unsigned i = start; i < end; i++)
      g_array_index(tiles, Tile, i).level = level;
  }
}

/* The limit at each binade's worst input, for limits that vary with the input. */
static json_t *limit_curve(const Result *result, const Allowance *allowance, size_t *bytes) {
  g_autoptr(GArray) spans = g_array_new(false, true, sizeof(Span));
  const GArray *binades = result->figures.binades;
  unsigned stride = binades->len / 1024 + 1;
  for (unsigned i = 0; i < binades->len; i += stride) {
    const BinadeFigures *binade = &g_array_index(binades, BinadeFigures, i);
    bool measured = binade->has_worst && binade->worst.outcome == OUTCOME_MEASURED;
    double allowed = measured ? allowance_at(allowance, &binade->worst) : NAN;
    if (isfinite(allowed) && allowed >= 0) {
      Span span = {binade->first, binade->last, .level = level_of(rank_of(allowed), COARSE_BITS)};
      g_array_append_val(spans, span);
    }
  }
  return packed_json(spans, span_columns, bytes);
}

static void limits_add(json_t *plot, const Result *result, size_t *bytes) {
  g_autoptr(Allowance) allowance = allowance_new(result);
  json_t *lines = json_array();
  bool varies = false;
  for (unsigned i = 0; i < result->rules->len; i++) {
    const RuleRecord *rule = &g_array_index(result->rules, RuleRecord, i);
    double allowed = allowance_of_rule(allowance, i);
    varies |= isnan(allowed);
    if (!isfinite(allowed))
      continue;
    json_t *line = json_pack("{sf so}", "ulps", allowed, "text", json_text_take(limits_text(rule)));
    if (rule->where[0].bounded)
      json_object_set_new(
          line, "where",
          json_pack("[oo]", json_count(rule->where[0].low), json_count(rule->where[0].high)));
    json_array_append_new(lines, line);
    *bytes += 64;
  }
  json_object_set_new(plot, "limits", lines);
  if (varies && result->measure.arity == 1)
    json_object_update_new(plot,
                           json_pack("{so si}", "curve", limit_curve(result, allowance, bytes),
                                     "curveBits", COARSE_BITS));
}

json_t *plot_json(const Result *result, size_t budget) {
  const Measure *measure = &result->measure;
  g_autoptr(GArray) tiles = g_array_new(false, true, sizeof(Tile));
  g_autoptr(GArray) across = g_array_new(false, true, sizeof(Span));
  g_autoptr(GArray) down = g_array_new(false, true, sizeof(Span));
  g_array_set_size(tiles, result->figures.cells->len);
  tiles_place(result, tiles, (GArray *const[]){across, down});
  json_t *inputs = json_array();
  for (int a = 0; a < measure->arity; a++)
    json_array_append_new(inputs, json_string(measure->inputs[a].name));
  size_t bytes = 0;
  json_t *plot =
      json_pack("{so ss sb s[oo]}", "inputs", inputs, "output", measure->output.name, "byCount",
                result->by_count && measure->arity > 1, "axes",
                packed_json(across, span_columns, &bytes), packed_json(down, span_columns, &bytes));
  limits_add(plot, result, &bytes);
  size_t room = MAX(budget - MIN(bytes, budget), budget / 4);
  int bits = room < COARSE_BUDGET ? COARSE_BITS : FINE_BITS;
  /* Grouping would blame a shift count for its neighbour's fault. */
  size_t widest = result->by_count ? 1 : WIDEST_GROUP;
  for (size_t group = 1;;) {
    tiles_level(result, tiles, bits, group);
    g_autofree char *text = records_pack(tiles, tile_columns);
    size_t length = strlen(text);
    if (length <= room || group >= widest) {
      json_object_update_new(plot, json_pack("{so si si}", "tiles", json_string_nocheck(text),
                                             "bits", bits, "group", (int)group));
      return plot;
    }
    /* A group of equal levels takes about four bytes where a lone cell takes one. */
    group = group == 1 ? MIN(4 * length / room + 1, widest) : 2 * group;
  }
}
