/* The values of each argument that are worth combining with each other, and their combinations. */
#ifndef ULPSCOPE_LANDMARKS_H
#define ULPSCOPE_LANDMARKS_H

#include "harness/inputs/builder.h"

typedef struct Landmarks {
  const Layout *layout;
  GArray *codes[MAX_ARGUMENTS]; /* uint64_t: in the domain, each once, the weightiest first */
  guint chief[MAX_ARGUMENTS];   /* this many are special or notable values, not their neighbours */
  guint certain[MAX_ARGUMENTS]; /* this many are tried whatever the budget */
} Landmarks;

/* The caller clears them. */
Landmarks landmarks_find(const Layout *layout);
void landmarks_clear(Landmarks *landmarks);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Landmarks, landmarks_clear)

/* Appends the special-value table, by rising input, to a GArray of TableInput. */
void landmarks_fill_table(const Landmarks *landmarks, GArray *table);

/* Lists the table and as large a cross product as the budget allows. */
void landmarks_add_combinations(const Landmarks *landmarks, Builder *builder);

#endif
