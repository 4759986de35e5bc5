/* A sample of one argument. The domain is cut into pieces at the cells and at shells around each
 * notable; the pieces share the budget; and each is stratified around the marks that it holds. */
#include "harness/inputs/marks.h"
#include "harness/inputs/planners.h"
#include "harness/inputs/shares.h"
#include "reference/notables.h"

enum {
  INNER_RADIUS = 16,
  SHELL_RATIO = 4,
  SHORTEST_RUN = 64, /* fewer inputs join a list, which keeps the runs few */
};

/* The weight of one shell, where the whole domain's is 1, and the most that all shells get. */
static const double SHELL_WEIGHT = 1.0 / 8192;
static const double ALL_SHELLS_WEIGHT = 1.0 / 3;

typedef struct Sampler {
  Builder *builder;
  const Domain *domain;
  GArray *anchors; /* uint64_t: the notables that have shells */
  uint64_t reach;  /* the radius of the outermost shell */
  GArray *marks;   /* uint64_t */
} Sampler;

static GArray *find_anchors(const Domain *domain, const GArray *notables) {
  GArray *anchors = codes_new();
  for (guint i = 0; i < notables->len; i++) {
    const Notable *notable = &g_array_index(notables, Notable, i);
    if (notable->offset == 0 && !format_is_nan(domain->format, notable->code))
      g_array_append_val(anchors, notable->code);
  }
  return anchors;
}

/* Spans that cover all codes, cut at each shell as far as halfway to the next anchor. */
static GArray *find_shells(const Sampler *sampler) {
  const GArray *anchors = sampler->anchors;
  g_autoptr(GArray) starts = codes_new();
  for (guint i = 0; i < anchors->len; i++) {
    uint64_t anchor = codes_at(anchors, i);
    uint64_t below = i > 0 ? (anchor - codes_at(anchors, i - 1)) / 2 : anchor;
    uint64_t above = i + 1 < anchors->len ? (codes_at(anchors, i + 1) - anchor) / 2 : ~anchor;
    for (uint64_t radius = INNER_RADIUS; radius <= sampler->reach; radius *= SHELL_RATIO) {
      uint64_t edges[] = {anchor - radius, anchor + radius};
      g_array_append_vals(starts, &edges[0], radius < below);
      g_array_append_vals(starts, &edges[1], radius < above);
    }
  }
  codes_sort(starts);
  GArray *shells = spans_new();
  for (guint i = 0; i <= starts->len; i++) {
    Span shell = {i > 0 ? codes_at(starts, i - 1) : 0,
                  i < starts->len ? codes_at(starts, i) - 1 : UINT64_MAX};
    g_array_append_val(shells, shell);
  }
  return shells;
}

/* About how many shells a piece makes up: its size over its distance from the nearest anchor.
 * `next` follows the first anchor that is not below the piece. */
static double shells_in(const Sampler *sampler, Span piece, guint *next) {
  const GArray *anchors = sampler->anchors;
  while (*next < anchors->len && codes_at(anchors, *next) < piece.first)
    ++*next;
  uint64_t distance = *next > 0 ? piece.first - codes_at(anchors, *next - 1) : UINT64_MAX;
  if (*next < anchors->len)
    distance = MIN(distance, MAX(codes_at(anchors, *next), piece.last) - piece.last);
  if (distance >= sampler->reach || format_is_nan(sampler->domain->format, piece.first))
    return 0;
  return fmin(1, (double)span_size(piece) / ((SHELL_RATIO - 1.0) * (double)(distance + 1)));
}

/* How many marks lie in a piece, from mark `first` on. */
static guint marks_in(const Sampler *sampler, Span piece, guint first) {
  guint end = first;
  while (end < sampler->marks->len && codes_at(sampler->marks, end) <= piece.last)
    end++;
  return end - first;
}

static Claim *make_claims(const Sampler *sampler, const GArray *pieces) {
  const Domain *domain = sampler->domain;
  Claim *claims = g_new0(Claim, pieces->len);
  g_autofree double *shells = g_new(double, pieces->len);
  double all_shells = 0;
  guint binade = 0;
  guint anchor = 0;
  guint mark = 0;
  for (guint i = 0; i < pieces->len; i++) {
    Span piece = span_at(pieces, i);
    binade += span_at(domain->binades, binade).last < piece.first;
    double part = (double)span_size(piece) / (double)span_size(span_at(domain->binades, binade));
    guint marks = marks_in(sampler, piece, mark);
    mark += marks;
    claims[i] = (Claim){
        .weight = domain_weight(domain, binade) * part,
        .most = span_size(piece) - marks,
        .slow = layout_is_slow(sampler->builder->layout, &(Box){{piece.first}, {piece.last}}),
        .needed = piece.first == span_at(domain->binades, binade).first};
    shells[i] = shells_in(sampler, piece, &anchor);
    all_shells += shells[i];
  }
  double shell_weight = fmin(SHELL_WEIGHT, ALL_SHELLS_WEIGHT / fmax(all_shells, 1));
  for (guint i = 0; i < pieces->len; i++)
    claims[i].weight += shell_weight * shells[i];
  return claims;
}

/* One random input from each of `count` strata of `stride` codes. */
static void add_strata(Builder *builder, uint64_t first, uint64_t stride, uint64_t count) {
  if (count >= SHORTEST_RUN) {
    Axis axis = {.first = first, .stride = stride, .spread = stride, .wrap = UINT64_MAX};
    builder_add_run(builder, &(Run){.pattern = {.axes = {axis}},
                                    .count = count,
                                    .box = {{first}, {first + stride * count - 1}}});
    return;
  }
  for (uint64_t i = 0; i < count; i++) {
    uint64_t input[MAX_ARGUMENTS] = {first + i * stride + random_below(&builder->random, stride)};
    builder_add_input(builder, input);
  }
}

static void add_stretch(Builder *builder, uint64_t first, uint64_t size, uint64_t count) {
  if (count == 0)
    return;
  uint64_t stride = size / count;
  /* Where equal strata would leave more than one stratum uncovered, the first ones are wider. */
  uint64_t wider = size % count >= stride ? size % count : 0;
  add_strata(builder, first, stride + 1, wider);
  add_strata(builder, first + wider * (stride + 1), stride, count - wider);
}

/* Adds a piece's marks, from `*mark` on, and its count of other inputs in the gaps between them. */
static void add_piece(const Sampler *sampler, Span piece, const Claim *claim, guint *mark) {
  uint64_t room = claim->most;
  uint64_t left = claim->count;
  uint64_t first = piece.first;
  for (guint end = *mark + marks_in(sampler, piece, *mark); *mark < end; ++*mark) {
    uint64_t code = codes_at(sampler->marks, *mark);
    uint64_t gap = code - first;
    if (gap > 0) {
      uint64_t count = proportion(left, gap, room);
      add_stretch(sampler->builder, first, gap, count);
      left -= count;
      room -= gap;
    }
    builder_add_input(sampler->builder, (uint64_t[MAX_ARGUMENTS]){code});
    first = code + 1;
  }
  add_stretch(sampler->builder, first, room, left);
}

void plan_single(Builder *builder, const GArray *notables) {
  const Layout *layout = builder->layout;
  const Domain *domain = &layout->domains[0];
  const Format *format = domain->format;
  g_autoptr(GArray) anchors = find_anchors(domain, notables);
  g_autoptr(GArray) marks = marks_find(layout, notables, &builder->random);
  int reach_bits = format_is_float(format) ? format->precision - 2 : format->bits - 4;
  Sampler sampler = {builder, domain, anchors, (uint64_t)1 << MAX(reach_bits, 0), marks};
  g_autoptr(GArray) shells = find_shells(&sampler);
  g_autoptr(GArray) pieces = spans_intersect(layout->bands[0], shells);
  g_autofree Claim *claims = make_claims(&sampler, pieces);
  shares_divide(layout, claims, pieces->len, marks->len);
  guint mark = 0;
  for (guint i = 0; i < pieces->len; i++)
    add_piece(&sampler, span_at(pieces, i), &claims[i], &mark);
}
