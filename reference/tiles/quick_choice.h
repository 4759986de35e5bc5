/* Whether, and in which form, the quick judge can use a tile. */
#ifndef ULPSCOPE_QUICK_CHOICE_H
#define ULPSCOPE_QUICK_CHOICE_H

#include "reference/tiles/fit.h"

/* Sets the tile's `quick` and `quick_bound`. */
void quick_choose(const Stretch *stretch, Tile *tile);

#endif
