/* Results as the public header shows them. */
#ifndef ULPSCOPE_API_RESULTS_H
#define ULPSCOPE_API_RESULTS_H

#include "harness/results/result.h"
#include "include/ulpscope.h"

/* Takes the results. The caller frees the handle. */
ulpscope_results *results_publish(Results *results);

#endif
