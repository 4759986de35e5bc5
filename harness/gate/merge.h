/* Shards into one run. */
#ifndef ULPSCOPE_MERGE_H
#define ULPSCOPE_MERGE_H

#include "harness/results/result.h"

/* Each path is a shard's folder, or the folder under which `--shard auto` put shards. Fails if a
 * shard is missing, repeated or from another run. The caller frees the results. */
Results *merge_shards(const char *const *paths, GError **error);

/* Puts rows in the order of the run's cases. */
void results_sort(Results *results);

#endif
