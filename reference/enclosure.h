/* An interval that is sure to hold an exact value.
 *
 * An end is open where the value is known to differ from it. That is how erf(30) keeps the fact
 * that it lies below 1 at any precision. An exact value has equal, closed ends; a finite value past
 * MPFR's range has an open end at infinity, and one below it an open end at zero. */
#ifndef ULPSCOPE_ENCLOSURE_H
#define ULPSCOPE_ENCLOSURE_H

#include "reference/portable.h"

#include <mpfr.h>

typedef enum EnclosureKind {
  ENCLOSURE_NUMBER, /* finite or infinite */
  ENCLOSURE_NAN,
  ENCLOSURE_UNSPECIFIED,
  ENCLOSURE_UNKNOWN, /* nothing can be said at this precision, or over so wide a box */
} EnclosureKind;

typedef struct Enclosure {
  EnclosureKind kind;
  mpfr_t low, high;
  bool low_open, high_open;
  bool any_zero_sign; /* a zero whose sign is unspecified here, as from fmax(+0, -0) */
} Enclosure;

void enclosure_init(Enclosure *enclosure, mpfr_prec_t precision);
void enclosure_clear(Enclosure *enclosure);

#endif
