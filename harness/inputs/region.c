#include "harness/inputs/region.h"

enum {
  FEWEST_STRATIFIED = 256, /* cycling a shorter side would tie it to another's low bits */
  UNCOVERED_DIVISOR = 64,  /* equal strata may leave this part of a side out, at random ends */
};

Region region_of(const Box *box) {
  Region region;
  for (int a = 0; a < MAX_ARGUMENTS; a++)
    region.sides[a] = side_of(box_side(box, a));
  return region;
}

Box region_box(const Region *region) {
  Box box = {0};
  for (int a = 0; a < MAX_ARGUMENTS; a++) {
    const Side *side = &region->sides[a];
    Span span = {side->first, side->first + ((side->size - 1) << side->coarse)};
    if (side->follows)
      span = (Span){span.first + box.first[0], span.last + box.last[0]};
    span = (Span){span.first ^ side->flipped, span.last ^ side->flipped};
    box_set_side(&box, a, (Span){MIN(span.first, span.last), MAX(span.first, span.last)});
  }
  return box;
}

uint64_t region_size(const Region *region) {
  uint64_t size = 1;
  for (int a = 0; a < MAX_ARGUMENTS; a++) {
    /* A follower may fall as the index rises, so the first argument alone must keep the order. */
    if (region->sides[a].follows)
      return region->sides[0].size;
    size = saturating_multiply(size, region->sides[a].size);
  }
  return size;
}

/* Divides a side into equal strata. A side that is not `jittered` has one code in each. */
static Axis make_axis(Builder *builder, const Side *side, uint64_t strata, bool jittered) {
  uint64_t stride = side->size / strata;
  uint64_t slack = side->size - stride * strata;
  uint64_t start = slack ? random_below(&builder->random, slack + 1) : 0;
  return (Axis){.first = side->first + (start << side->coarse),
                .stride = stride << side->coarse,
                .spread = jittered && stride > 1 ? stride << side->coarse : 0,
                .wrap = strata - 1,
                .cleared = ((uint64_t)1 << side->coarse) - 1,
                .flipped = side->flipped,
                .follows = side->follows};
}

/* Splits a region in two after so many codes of one side, and returns the second part. */
static Region split_off(Region *region, int argument, uint64_t size) {
  Region rest = *region;
  region->sides[argument].size = size;
  rest.sides[argument].first += size << rest.sides[argument].coarse;
  rest.sides[argument].size -= size;
  return rest;
}

/* How many strata a side cycles through while an earlier one rises. */
static uint64_t cycle_length(uint64_t size, uint64_t count) {
  if (size < FEWEST_STRATIFIED)
    return 1;
  int bits = floor_log2(size) / (size & (size - 1) ? 2 : 1);
  return (uint64_t)1 << MIN(bits, floor_log2(count));
}

/* The leading side has a stratum for each input. */
static void add_led(Builder *builder, Region region, int lead, uint64_t count) {
  uint64_t size = region.sides[lead].size;
  uint64_t wider = size % count;
  if (wider > size / UNCOVERED_DIVISOR) {
    Region rest = split_off(&region, lead, wider * (size / count + 1));
    add_led(builder, region, lead, wider);
    add_led(builder, rest, lead, count - wider);
    return;
  }
  Run run = {.count = count, .box = region_box(&region)};
  for (int a = 0; a < builder->layout->arity; a++) {
    const Side *side = &region.sides[a];
    uint64_t strata = a == lead ? count : a == lead + 1 ? cycle_length(side->size, count) : 1;
    run.pattern.axes[a] = make_axis(builder, side, strata, true);
  }
  run.pattern.axes[lead].wrap = UINT64_MAX;
  builder_add_run(builder, &run);
}

/* Each code of the leading side gets 2^bits inputs. The later sides use up those bits in order. */
static void add_rows(Builder *builder, const Region *region, int lead, int bits) {
  Run run = {.count = region->sides[lead].size << bits, .box = region_box(region)};
  for (int a = 0; a < builder->layout->arity; a++) {
    const Side *side = &region->sides[a];
    int taken = a > lead ? MIN(bits, floor_log2(side->size)) : 0;
    bits -= taken;
    uint64_t strata = a == lead ? side->size : (uint64_t)1 << taken;
    run.pattern.axes[a] = make_axis(builder, side, strata, bits == 0);
    run.pattern.axes[a].shift = bits;
  }
  run.pattern.axes[lead].wrap = UINT64_MAX;
  builder_add_run(builder, &run);
}

static int bits_after(const Region *region, int lead) {
  int bits = 0;
  for (int a = lead + 1; a < MAX_ARGUMENTS; a++)
    bits += floor_log2(region->sides[a].size);
  return bits;
}

/* Rows need sides that are powers of two. Cuts one off the first side that is not. */
static void add_in_two(Builder *builder, Region region, int lead, uint64_t count) {
  int a = lead + 1;
  while (!(region.sides[a].size & (region.sides[a].size - 1)))
    a++;
  uint64_t size = region.sides[a].size;
  Region rest = split_off(&region, a, (uint64_t)1 << floor_log2(size));
  uint64_t part = proportion(count, region.sides[a].size, size);
  region_sample(builder, &region, part);
  region_sample(builder, &rest, count - part);
}

void region_sample(Builder *builder, const Region *region, uint64_t count) {
  if (count == 0)
    return;
  int lead = 0;
  while (lead + 1 < builder->layout->arity && region->sides[lead].size == 1 && count > 1)
    lead++;
  uint64_t rows = region->sides[lead].size;
  if (count <= rows) {
    add_led(builder, *region, lead, count);
    return;
  }
  int most_bits = bits_after(region, lead);
  if (most_bits < 64 && count > saturating_multiply(rows, (uint64_t)1 << most_bits)) {
    add_in_two(builder, *region, lead, count);
    return;
  }
  /* Rows come in powers of two, so the first ones are twice as long to make up the count. */
  int bits = floor_log2(count / rows);
  uint64_t longer = (count >> bits) - rows;
  Region head = *region;
  Region rest = split_off(&head, lead, longer);
  if (longer > 0)
    add_rows(builder, &head, lead, bits + 1);
  add_rows(builder, &rest, lead, bits);
}
