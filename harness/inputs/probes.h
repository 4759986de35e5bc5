/* Regions along one argument that take MPFR to find. Each function appends to a GArray of Region,
 * and gives the same ones on any number of threads. */
#ifndef ULPSCOPE_PROBES_H
#define ULPSCOPE_PROBES_H

#include "harness/inputs/draws.h"

/* Windows in which the result overflows, turns subnormal, underflows or changes sign. */
void probe_edges(Drawer *drawer, size_t attempts, GArray *regions);

/* Windows of 2^level codes on which the function changes so little that a tile can serve. */
void probe_lines(Drawer *drawer, size_t attempts, int level, GArray *regions);

/* Whether that holds of a box in which one argument varies. */
bool line_is_tame(const Layout *layout, const Box *line);

#endif
