#include "harness/inputs/search_pool.h"

static int candidate_compare(const void *left, const void *right) {
  const Candidate *a = left;
  const Candidate *b = right;
  if (a->rank != b->rank)
    return a->rank > b->rank ? -1 : 1;
  return input_compare(a->input, b->input);
}

void pool_select(GArray *pool, const Layout *layout, guint size, guint crowd) {
  g_array_sort(pool, candidate_compare);
  Candidate *candidates = (Candidate *)pool->data;
  g_autoptr(GHashTable) crowds = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
  guint kept = 0;
  for (guint i = 0; i < pool->len && kept < size; i++) {
    if (kept > 0 && input_compare(candidates[kept - 1].input, candidates[i].input) == 0)
      continue;
    Box box = box_at(candidates[i].input);
    uint64_t place = layout_cell(layout, &box);
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(crowds, &place));
    if (count < crowd) {
      g_hash_table_insert(crowds, g_memdup2(&place, sizeof place), GUINT_TO_POINTER(count + 1));
      candidates[kept++] = candidates[i];
    }
  }
  g_array_set_size(pool, kept);
}
