/* How an array of a format's values is written in a file. Everything here is static. */
#ifndef ULPSCOPE_ENCODING_H
#define ULPSCOPE_ENCODING_H

#include "reference/format.h"

/* In the order of --encoding's choices. */
typedef enum Encoding { ENCODING_NPY, ENCODING_RAW, ENCODING_RAW_BIG_ENDIAN } Encoding;

const char *encoding_suffix(Encoding encoding);

/* NumPy's letter for a format's kind; V, for bare bits, where NumPy lacks the format. */
char format_numpy_kind(const Format *format);

/* Reverses the bytes of each element. */
void elements_swap(void *elements, int bytes, size_t count);

#endif
