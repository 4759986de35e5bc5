/* Screens that compute a value directly: exact operations, and functions in wider arithmetic. */
#ifndef ULPSCOPE_TWIN_H
#define ULPSCOPE_TWIN_H

#include "kernels/estimate.h"
#include "reference/outcome.h"

/* Plain data, so that it can travel to a device. */
typedef struct Twin {
  int operation;
  bool exact; /* as good as any tile and as cheap, so no tile need be fitted */
} Twin;

SHARED_LARGE Estimate twin_estimate(const Twin *twin, const Measure *measure,
                                    const uint64_t *input) {
  (void)twin, (void)measure, (void)input;
  return estimate_of_kind(ESTIMATE_UNKNOWN);
}

#endif
