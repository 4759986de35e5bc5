/* Building a large text on all cores, and putting it in a folder. */
#ifndef ULPSCOPE_OUTPUT_H
#define ULPSCOPE_OUTPUT_H

#include "reference/error.h"

/* Fewer parts than this are done before threads would have started. */
enum { PARALLEL_PARTS = 8 };

typedef void PartWriter(GString *out, size_t index, const void *context);

/* Appends parts 0 to count - 1 in order, though several threads write them. */
void output_each(GString *out, size_t count, PartWriter *write, const void *context);

/* Replaces a file atomically. */
bool output_save(const GString *text, const char *folder, const char *name, GError **error);

#endif
