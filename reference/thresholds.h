/* Searches a function of one floating-point argument for the inputs at which its result changes in
 * kind. The search is quick, and finds at most one change of each kind between two probes. */
#ifndef ULPSCOPE_THRESHOLDS_H
#define ULPSCOPE_THRESHOLDS_H

#include "reference/notables.h"

/* Appends to a GArray of Notable, without neighbours. */
void thresholds_find(const Problem *problem, GArray *notables);

/* The magnitudes from which a float format's results overflow, and below which they are subnormal
 * or round to zero. */
typedef enum Level { LEVEL_OVERFLOW, LEVEL_SUBNORMAL, LEVEL_ZERO, LEVEL_COUNT } Level;

long double threshold_level(const Measure *measure, Level level);
const char *threshold_label(Level level);

#endif
