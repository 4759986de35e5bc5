/* Tiles for sin, cos and tan, which from |x| = 1 up serve a whole binade each, however large.
 *
 * With x = m * 2^e, the angle in half turns is m * turn, where turn = 2^e / pi modulo 2. That is
 * reduced to r within 1/2 of a whole number, and sin(pi * r) is r times a polynomial in r^2. */
#ifndef ULPSCOPE_WAVE_H
#define ULPSCOPE_WAVE_H

#include "reference/tiles/fit.h"

/* False if the stretch is not part of such a function and binade. */
bool wave_fit(const Stretch *stretch, Tile *tile);

#endif
