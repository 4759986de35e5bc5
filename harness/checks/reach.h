/* The inputs that a check may try: those inside the case's ranges or list that do not trap. */
#ifndef ULPSCOPE_REACH_H
#define ULPSCOPE_REACH_H

#include "harness/cases/case.h"
#include "harness/inputs/builder.h"

/* Whether an input that a check made up may be tried. None may where the case lists its inputs. */
bool reach_allows(const Case *tested, const uint64_t *input);

/* Up to `count` varied inputs, the same on every run, in an array as from inputs_new that the
 * caller owns. Most are ordinary numbers; some are zeros, infinities and NaNs. */
GArray *reach_draw(const Case *tested, size_t count);

/* Whether two codes are the same, any NaN counting as any other. */
static inline bool codes_are_alike(const Format *format, uint64_t a, uint64_t b) {
  return a == b || (format_is_nan(format, a) && format_is_nan(format, b));
}

/* The ordinals of a format's lowest and highest values, infinities included. */
Span format_ordinals(const Format *format);

#endif
