/* Random regions of several arguments, of the kinds in which faults live. */
#ifndef ULPSCOPE_DRAWS_H
#define ULPSCOPE_DRAWS_H

#include "harness/inputs/landmarks.h"
#include "harness/inputs/region.h"

/* How binades are drawn: by the domain's weights, all alike, or nearly all close to 1. */
typedef enum Taste { TASTE_WEIGHTED, TASTE_EVEN, TASTE_ORDINARY } Taste;
enum { TASTES = TASTE_ORDINARY + 1 };

typedef struct Drawer {
  const Layout *layout;
  const Landmarks *landmarks;
  Random *random;
  double *cumulative[MAX_ARGUMENTS][TASTES]; /* a running sum of weights, one a binade */
} Drawer;

/* The drawer borrows its arguments. The caller clears it. */
Drawer drawer_start(const Landmarks *landmarks, Random *random);
void drawer_clear(Drawer *drawer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Drawer, drawer_clear)

/* One binade of each argument. */
Box draw_binades(Drawer *drawer, Taste taste);

/* Each of these gives the region with this number in its family, or false if that one does not
 * exist in the domain. */
typedef bool Draw(Drawer *drawer, size_t number, Region *region);

Draw draw_ordinary; /* magnitudes near 1 */
Draw draw_weighted; /* any magnitudes */
Draw draw_special;  /* one argument special, another swept */
Draw draw_close;    /* one argument close to a special value, another swept */
Draw draw_short;    /* few significant bits: exact results and ties */
Draw draw_whole;    /* whole numbers and halves */
Draw draw_related;  /* equal, near-equal and opposite operands, and multiples by a power of two */
Draw draw_cell;     /* a part of the plot's cell with this number */

#endif
