/* Paths in a suite, which are relative to its file. */
#ifndef ULPSCOPE_PATHS_H
#define ULPSCOPE_PATHS_H

#include "harness/cases/options.h"

/* A value that was written in `folder`, with its paths leading from the working folder. The
 * caller frees it. */
char *paths_rebase(ValueKind kind, const char *text, const char *folder);

#endif
