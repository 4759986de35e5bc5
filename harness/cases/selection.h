/* The cases that a request asks for: its own, or a suite's with the request laid on each. */
#ifndef ULPSCOPE_SELECTION_H
#define ULPSCOPE_SELECTION_H

#include "harness/cases/case.h"

/* Everything in a selection belongs to it, and the caller frees it. */
typedef struct Selection {
  Description *settings; /* the suite's top level, with the request laid on it */
  GPtrArray *cases;      /* Case */
  /* One bool a case. Functions, dtypes and implementations in a request choose among those that its
   * suite names, and the rest are kept so that a baseline does not miss them. */
  GArray *chosen;
} Selection;

/* Fails if no case is chosen. */
Selection *selection_new(const Description *request, const char *default_target, GError **error);
void selection_free(Selection *selection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Selection, selection_free)

#endif
