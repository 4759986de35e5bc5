/* Whether a few samples of a formula on a box can stand for all its values there.
 *
 * A step is resolved on a box if its operands move so little that it can make no feature much
 * narrower than the box. What the other steps make is followed, by its size, to the result: a tail
 * of exp that is lost in a sum does no harm, but the same tail times 1e30 does. */
#ifndef ULPSCOPE_DETAIL_H
#define ULPSCOPE_DETAIL_H

#include "reference/functions/function.h"

typedef struct Detail {
  double unseen;     /* log2 of the height of what samples may miss; -inf if there is nothing */
  double degree;     /* as a polynomial in resolved steps; 0 for a constant */
  bool side_unknown; /* a term too small to see may change sign, and with it a rounding */
} Detail;

static inline Detail detail_plain(bool varies) {
  return (Detail){.unseen = -INFINITY, .degree = varies};
}

/* Of a call that is analytic on its operands' ranges, and whose own range is `value`. */
Detail detail_of_call(const Function *function, Operands x, const Detail *details,
                      const Enclosure *value);

/* Whether what samples may miss of a result is too small to alter a figure in this format. */
bool detail_is_harmless(const Detail *detail, const Enclosure *value, const Format *output);

#endif
