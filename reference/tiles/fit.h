/* Fits one tile to MPFR's values, and checks it against more of them. */
#ifndef ULPSCOPE_FIT_H
#define ULPSCOPE_FIT_H

#include "reference/problem.h"
#include "reference/tiles/tile.h"

/* Codes `first` to `last` of one floating-point argument, all in one binade, with the other
 * arguments fixed. */
typedef struct Stretch {
  const Problem *problem;
  int axis;
  uint64_t input[MAX_ARGUMENTS];
  uint64_t first, last;
} Stretch;

typedef enum Effort {
  EFFORT_ANCHOR,     /* only what three values can show: NaN, overflow, an anchor */
  EFFORT_POLYNOMIAL, /* also a polynomial */
} Effort;

/* Returns 0 and fills the tile, or the number of times to halve the stretch before trying again. */
int tile_fit(const Stretch *stretch, Effort effort, Tile *tile);

/* Where a stretch's significands m stand for the values +-m * 2^exponent: sets how a tile reads m
 * from a code, clears the rest of it, and returns the exponent. */
int tile_start(const Stretch *stretch, Tile *tile);

#endif
