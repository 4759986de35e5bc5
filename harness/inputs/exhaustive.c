/* Every input, as one run for each cell and binade, or a few where a side is no power of two. */
#include "harness/inputs/planners.h"
#include "harness/inputs/region.h"

/* Peels the row or the corner that traps off a box. */
static void add_box(Builder *builder, Box box) {
  const Layout *layout = builder->layout;
  if (!layout_skips(layout, &box)) {
    Region region = region_of(&box);
    region_sample(builder, &region, box_volume(&box));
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
