/* A set of inputs that is a product of one set of codes for each argument, and the runs that sample
 * it without repeating an input. */
#ifndef ULPSCOPE_REGION_H
#define ULPSCOPE_REGION_H

#include "harness/inputs/builder.h"

/* The codes first + (i << coarse) for i below `size`, each then XORed with `flipped`. Where
 * `coarse` is not 0, `first` is a multiple of 2^coarse. A side that follows is added to the first
 * argument. The fields leave no padding, so that regions compare as bytes. */
typedef struct Side {
  uint64_t first, size, flipped;
  uint32_t coarse, follows;
} Side;

/* The first argument's side lies in one binade. */
typedef struct Region {
  Side sides[MAX_ARGUMENTS];
} Region;

static inline Side side_of(Span span) {
  return (Side){.first = span.first, .size = span_size(span)};
}

static inline Side side_at(uint64_t code) { return (Side){.first = code, .size = 1}; }

Region region_of(const Box *box);
Box region_box(const Region *region);

/* The most inputs that region_sample can give; saturating. */
uint64_t region_size(const Region *region);

/* Adds `count` stratified inputs, or up to one row fewer. A count of region_size gives them all. */
void region_sample(Builder *builder, const Region *region, uint64_t count);

#endif
