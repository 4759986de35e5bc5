#include "harness/sweep/floors.h"

Floors floors_of(const Rule *rule, const Problem *problem, const Box *box) {
  static const Box anywhere;
  Floors floors = {0, 0, -INFINITY, -INFINITY};
  for (int kind = 0; kind < LIMIT_KINDS; kind++) {
    const Limit *limit = rule->limits[kind];
    if (!limit || (!box && !limit_is_constant(limit)))
      continue;
    const Box *within = box ? box : &anywhere;
    double least = fmin(limit_floor(limit, problem, within->first, within->last), 0x1p1000);
    if (kind == LIMIT_ULP)
      floors.ranks = rank_of(least) + (rank_ulps(rank_of(least)) == least);
    else if (kind == LIMIT_STEPS)
      floors.steps = least < 0x1p64 ? (uint64_t)least + 1 : UINT64_MAX;
    else
      *(kind == LIMIT_ABSOLUTE ? &floors.absolute : &floors.relative) = log2(least);
  }
  return floors;
}
