/* Seeded inputs of the kinds on which a twin is most likely to go wrong. */
#ifndef ULPSCOPE_TWIN_INPUTS_H
#define ULPSCOPE_TWIN_INPUTS_H

#include "reference/outcome.h"

#include <glib.h>

typedef enum Flavour {
  FLAVOUR_BITS,     /* any bit pattern */
  FLAVOUR_MODERATE, /* sizes from 2^-8 to 2^8 */
  FLAVOUR_SHORT,    /* few significant bits, which make exact cases and ties */
  FLAVOUR_SPARSE,   /* the same at any exponent */
  FLAVOUR_CLOSE,    /* a few steps from a short number or from the argument before */
  FLAVOUR_SPECIAL,  /* zeros, ones, infinities, NaN and the ends of the ranges */
  FLAVOUR_MIXED,    /* each argument of its own flavour */
  FLAVOUR_COUNT,
} Flavour;

/* Fills MAX_ARGUMENTS codes. An integer beside floats is mostly small, as orders and powers are. */
void twin_input(GRand *random, const Measure *measure, Flavour flavour, uint64_t *input);

#endif
