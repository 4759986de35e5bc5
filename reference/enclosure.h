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
  mpfr_t low, high;
  EnclosureKind kind;
  bool low_open, high_open;
  bool any_zero_sign; /* a zero whose sign is unspecified here, as from fmax(+0, -0) */
} Enclosure;

void enclosure_init(Enclosure *enclosure, mpfr_prec_t precision);
void enclosure_clear(Enclosure *enclosure);

/* Makes an enclosure on the caller's memory, which is not to be cleared or to change precision. */
#define ENCLOSURE_LIMBS(precision) (2 * (((precision) + GMP_NUMB_BITS - 1) / GMP_NUMB_BITS))
void enclosure_place(Enclosure *enclosure, mpfr_prec_t precision, mp_limb_t *limbs);

/* Declares such an enclosure on the stack. */
#define LOCAL_ENCLOSURE(name, precision)                                                           \
  mp_limb_t name##_limbs[ENCLOSURE_LIMBS(precision)];                                              \
  Enclosure name;                                                                                  \
  enclosure_place(&(name), precision, name##_limbs)

/* A closed interval that borrows its ends, to be read only. */
Enclosure enclosure_view(mpfr_srcptr low, mpfr_srcptr high);

static inline mpfr_prec_t enclosure_precision(const Enclosure *enclosure) {
  return mpfr_get_prec(enclosure->low);
}

/* Whether it is one exact value or NaN, which `low` then holds. */
static inline bool enclosure_is_point(const Enclosure *enclosure) {
  return enclosure->kind == ENCLOSURE_NAN ||
         (enclosure->kind == ENCLOSURE_NUMBER && !enclosure->low_open && !enclosure->high_open &&
          mpfr_equal_p(enclosure->low, enclosure->high));
}

/* Of numbers only. An infinity is always a point. */
static inline bool enclosure_is_infinite(const Enclosure *enclosure) {
  return mpfr_inf_p(enclosure->low) && !enclosure->low_open;
}

/* Of numbers only: 1 or -1 if every value is above or below `mark`, else 0. */
int enclosure_side(const Enclosure *enclosure, double mark);

/* Of numbers only: whether every value of `a` is below, or at most, every value of `b`. */
bool enclosure_is_below(const Enclosure *a, const Enclosure *b);
bool enclosure_is_at_most(const Enclosure *a, const Enclosure *b);

/* Of numbers only. It may say so of an open end too. */
bool enclosure_holds_integer(const Enclosure *enclosure);

/* Completes an enclosure whose `low` holds a rounded result with this MPFR ternary value. */
void enclosure_settle(Enclosure *value, int ternary);

/* Completes an enclosure whose ends have been set: a zero end takes the sign of what lies inside.
 */
void enclosure_finish(Enclosure *value, bool low_open, bool high_open);

void enclosure_set(Enclosure *value, const Enclosure *source);
void enclosure_set_real(Enclosure *value, mpfr_srcptr real);
void enclosure_set_double(Enclosure *value, double real);

/* For a value less than one unit of the precision below (side < 0) or above `anchor`. */
void enclosure_set_beside(Enclosure *value, double anchor, int side);

/* For a value within a quarter of a unit of the precision of `estimate`. */
void enclosure_set_around(Enclosure *value, mpfr_srcptr estimate);

/* For a value less than |radius| from `centre`, which may be `value` itself. */
void enclosure_set_within(Enclosure *value, const Enclosure *centre, mpfr_srcptr radius);

/* Widens a number to hold another. */
void enclosure_join(Enclosure *value, const Enclosure *other);

/* Interval arithmetic on numbers. The result must not be an operand, except in negation. */
void enclosure_negate(Enclosure *value);
void enclosure_add(Enclosure *value, const Enclosure *a, const Enclosure *b);
void enclosure_subtract(Enclosure *value, const Enclosure *a, const Enclosure *b);
void enclosure_multiply(Enclosure *value, const Enclosure *a, const Enclosure *b);
void enclosure_divide(Enclosure *value, const Enclosure *a, const Enclosure *b);

#endif
