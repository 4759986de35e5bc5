/* Ranges and lists of inputs as users write them. */
#ifndef ULPSCOPE_INPUT_TEXT_H
#define ULPSCOPE_INPUT_TEXT_H

#include "reference/problem.h"

enum { INPUT_FILE_BYTES = 128 << 20, INPUT_FILE_INPUTS = 1 << 22, INPUT_LINE_BYTES = 8192 };

/* Reads "LO:HI", rounding inward. Fails if the range is reversed or holds no value. */
bool range_parse(const Format *format, const char *text, Range *range, GError **error);

/* Reads a file of inputs into a GArray of uint64_t[MAX_ARGUMENTS], which the caller owns. The path
 * may also be a results.json or its folder, whose worst and failing inputs are taken. */
GArray *inputs_read(const char *path, const Problem *problem, GError **error);

/* The same for the bytes of a file, which `name` stands for in messages. */
GArray *inputs_parse(const char *name, const char *bytes, size_t size, const Problem *problem,
                     GError **error);

#endif
