/* A limit's value, for the measure. Others see a limit through measure.h. */
#ifndef ULPSCOPE_LIMIT_H
#define ULPSCOPE_LIMIT_H

#include "reference/formula/formula.h"
#include "reference/measure.h"

struct Limit {
  LimitKind kind;
  char *text;
  Formula *formula;
  int root;
  double low, high; /* bounds that hold at every input; 0 and infinity for a formula in x */
};

/* Encloses a limit over a box of codes. */
void limit_enclose(const Limit *limit, const Measure *measure, const uint64_t *first,
                   const uint64_t *last, Enclosure *value);

#endif
