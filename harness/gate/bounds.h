/* The limits that vendors and standards document for built-in subjects: the tables under
 * suites/bounds/. Their entries are static. */
#ifndef ULPSCOPE_BOUNDS_H
#define ULPSCOPE_BOUNDS_H

#include "harness/cases/case.h"

/* Every entry of a target's tables, as a Description, in the order written. */
const GPtrArray *bounds_table(const char *target);

/* The entries that hold for a case, in an array that the caller frees. The first with a `source`
 * gives the limits, and all of them give waivers. */
GPtrArray *bounds_find(const Case *tested);

#endif
