/* Ranges and lists of inputs as users write them. */
#ifndef ULPSCOPE_INPUT_TEXT_H
#define ULPSCOPE_INPUT_TEXT_H

#include "reference/problem.h"

/* Reads "LO:HI", rounding inward. Fails if the range is reversed or holds no value. */
bool range_parse(const Format *format, const char *text, Range *range, GError **error);

/* Reads a file of inputs into a GArray of uint64_t[MAX_ARGUMENTS], which the caller owns. */
GArray *inputs_read(const char *path, const Problem *problem, GError **error);

#endif
