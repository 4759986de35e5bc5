/* Every input, as one run for each cell and binade, or a few where a side is no power of two. */
#include "harness/inputs/planners.h"

static void add_block(Builder *builder, const Box *box) {
  Run run = {.count = box_volume(box), .box = *box};
  uint32_t shift = 0;
  for (int a = builder->layout->arity - 1; a >= 0; a--) {
    uint64_t size = span_size(box_side(box, a));
    run.pattern.axes[a] = (Axis){
        .first = box->first[a], .stride = 1, .wrap = a ? size - 1 : UINT64_MAX, .shift = shift};
    shift += floor_log2(size);
  }
  builder_add_run(builder, &run);
}

/* Adds a box in blocks whose sides, from `argument` on, are powers of two, as wrapping needs. */
static void add_blocks(Builder *builder, Box box, int argument) {
  if (argument == builder->layout->arity) {
    add_block(builder, &box);
    return;
  }
  uint64_t first = box.first[argument];
  for (uint64_t left = span_size(box_side(&box, argument)); left > 0;) {
    uint64_t size = (uint64_t)1 << floor_log2(left);
    box_set_side(&box, argument, (Span){first, first + size - 1});
    add_blocks(builder, box, argument + 1);
    first += size;
    left -= size;
  }
}

/* Peels the row or the corner that traps off a box. */
static void add_box(Builder *builder, Box box) {
  const Layout *layout = builder->layout;
  if (!layout_skips(layout, &box)) {
    add_blocks(builder, box, 1);
    return;
  }
  bool zero_divisor = box.first[1] == 0;
  if (box.first[1] == box.last[1] && (zero_divisor || box.first[0] == box.last[0])) {
    builder->plan->skipped += box_volume(&box);
    return;
  }
  int argument = box.first[1] == box.last[1] ? 0 : 1;
  uint64_t cut = argument == 0 || zero_divisor ? box.first[argument] : box.last[argument] - 1;
  Box rest = box;
  box.last[argument] = cut;
  rest.first[argument] = cut + 1;
  add_box(builder, box);
  add_box(builder, rest);
}

static void add_boxes(Builder *builder, Box box, int argument) {
  const Layout *layout = builder->layout;
  if (argument == layout->arity) {
    add_box(builder, box);
    return;
  }
  const GArray *sides = argument == 1 ? layout->bands[1] : layout->domains[argument].classes;
  for (guint i = 0; i < sides->len; i++) {
    box_set_side(&box, argument, span_at(sides, i));
    add_boxes(builder, box, argument + 1);
  }
}

void plan_exhaustive(Builder *builder) {
  const Layout *layout = builder->layout;
  g_autoptr(GArray) sides = spans_intersect(layout->domains[0].binades, layout->bands[0]);
  for (guint i = 0; i < sides->len; i++) {
    Box box = {0};
    box_set_side(&box, 0, span_at(sides, i));
    add_boxes(builder, box, 1);
  }
}
