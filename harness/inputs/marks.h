/* The single inputs that a sample of one argument holds beside its random ones: the notables, and
 * values whose bits make exact results, ties and long carries. */
#ifndef ULPSCOPE_MARKS_H
#define ULPSCOPE_MARKS_H

#include "harness/inputs/builder.h"

/* Rising codes in the domain, each once: a GArray of uint64_t that the caller owns. */
GArray *marks_find(const Layout *layout, const GArray *notables, Random *random);

#endif
