/* The four operations on enclosures. They keep ends open wherever that is true, since an open end
 * is all that says which side of x the value x + 1e-9999 is on. */
#include "reference/enclosure.h"

typedef int Operation(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);

typedef struct End {
  mpfr_srcptr at;
  bool open;
} End;

static End low_end(const Enclosure *a) { return (End){a->low, a->low_open}; }

static End high_end(const Enclosure *a) { return (End){a->high, a->high_open}; }

void enclosure_negate(Enclosure *value) {
  mpfr_swap(value->low, value->high);
  mpfr_neg(value->low, value->low, MPFR_RNDN);
  mpfr_neg(value->high, value->high, MPFR_RNDN);
  bool low_open = value->high_open;
  value->high_open = value->low_open;
  value->low_open = low_open;
}

/* Returns whether the new end is open. */
static bool combine_ends(mpfr_ptr end, Operation *operation, End a, End b, mpfr_rnd_t rounding) {
  return operation(end, a.at, b.at, rounding) != 0 || a.open || b.open;
}

static void sum(Enclosure *value, const Enclosure *a, const Enclosure *b, bool subtracts) {
  Operation *operation = subtracts ? mpfr_sub : mpfr_add;
  bool a_infinite = enclosure_is_infinite(a);
  bool b_infinite = enclosure_is_infinite(b);
  if (enclosure_is_point(a) && enclosure_is_point(b)) {
    enclosure_settle(value, operation(value->low, a->low, b->low, MPFR_RNDN));
  } else if (a_infinite || b_infinite) {
    enclosure_set(value, a_infinite ? a : b);
    if (b_infinite && subtracts)
      enclosure_negate(value);
  } else {
    End least = subtracts ? high_end(b) : low_end(b);
    End most = subtracts ? low_end(b) : high_end(b);
    bool low_open = combine_ends(value->low, operation, low_end(a), least, MPFR_RNDD);
    bool high_open = combine_ends(value->high, operation, high_end(a), most, MPFR_RNDU);
    enclosure_finish(value, low_open, high_open);
  }
}

void enclosure_add(Enclosure *value, const Enclosure *a, const Enclosure *b) {
  sum(value, a, b, false);
}

void enclosure_subtract(Enclosure *value, const Enclosure *a, const Enclosure *b) {
  sum(value, a, b, true);
}

static bool is_zero_or_infinite(const Enclosure *a) {
  return !mpfr_regular_p(a->low) && enclosure_is_point(a);
}

static bool straddles_zero(const Enclosure *a) {
  return mpfr_sgn(a->low) < 0 && mpfr_sgn(a->high) > 0;
}

/* With one operand a zero or an infinity, only the other's sign matters. */
static void product_with_extreme(Enclosure *value, const Enclosure *a, const Enclosure *b,
                                 bool divides) {
  bool first = is_zero_or_infinite(a);
  int side = enclosure_side(first ? b : a, 0);
  MPFR_DECL_INIT(unit, 2);
  mpfr_set_si(unit, side < 0 ? -1 : 1, MPFR_RNDN);
  Operation *operation = divides ? mpfr_div : mpfr_mul;
  enclosure_settle(value,
                   operation(value->low, first ? a->low : unit, first ? unit : b->low, MPFR_RNDN));
  if (side == 0 && (mpfr_inf_p(value->low) || (divides && first)))
    value->kind = ENCLOSURE_UNKNOWN;
}

/* For operands that each keep to one sign. */
static void product_of_signed(Enclosure *value, const Enclosure *a, const Enclosure *b,
                              bool divides) {
  bool a_negative = mpfr_sgn(a->low) < 0;
  bool b_negative = mpfr_sgn(b->low) < 0;
  bool negative = a_negative != b_negative;
  End a_small = a_negative ? high_end(a) : low_end(a);
  End a_large = a_negative ? low_end(a) : high_end(a);
  End shrinking = b_negative != divides ? high_end(b) : low_end(b);
  End growing = b_negative != divides ? low_end(b) : high_end(b);
  Operation *operation = divides ? mpfr_div : mpfr_mul;
  mpfr_ptr small = negative ? value->high : value->low;
  mpfr_ptr large = negative ? value->low : value->high;
  bool small_open = combine_ends(small, operation, a_small, shrinking, MPFR_RNDZ);
  bool large_open = combine_ends(large, operation, a_large, growing, MPFR_RNDA);
  if ((mpfr_zero_p(a_small.at) && !a_small.open) || (mpfr_zero_p(shrinking.at) && !shrinking.open))
    small_open = false;
  mpfr_setsign(large, large, negative, MPFR_RNDN);
  enclosure_finish(value, negative ? large_open : small_open, negative ? small_open : large_open);
}

static void product(Enclosure *value, const Enclosure *a, const Enclosure *b, bool divides);

/* For a first operand with values of both signs. */
static void product_by_halves(Enclosure *value, const Enclosure *a, const Enclosure *b,
                              bool divides) {
  MPFR_DECL_INIT(zero, 2);
  mpfr_set_zero(zero, 1);
  Enclosure below = enclosure_view(a->low, zero);
  Enclosure above = enclosure_view(zero, a->high);
  below.low_open = a->low_open;
  above.high_open = a->high_open;
  LOCAL_ENCLOSURE(other, enclosure_precision(value));
  product(value, &below, b, divides);
  product(&other, &above, b, divides);
  enclosure_join(value, &other);
}

static void product(Enclosure *value, const Enclosure *a, const Enclosure *b, bool divides) {
  if (enclosure_is_point(a) && enclosure_is_point(b))
    enclosure_settle(value, (divides ? mpfr_div : mpfr_mul)(value->low, a->low, b->low, MPFR_RNDN));
  else if (is_zero_or_infinite(a) || is_zero_or_infinite(b))
    product_with_extreme(value, a, b, divides);
  else if (divides && enclosure_side(b, 0) == 0)
    value->kind = ENCLOSURE_UNKNOWN;
  else if (straddles_zero(a))
    product_by_halves(value, a, b, divides);
  else if (straddles_zero(b))
    product_by_halves(value, b, a, false);
  else
    product_of_signed(value, a, b, divides);
}

void enclosure_multiply(Enclosure *value, const Enclosure *a, const Enclosure *b) {
  product(value, a, b, false);
}

void enclosure_divide(Enclosure *value, const Enclosure *a, const Enclosure *b) {
  product(value, a, b, true);
}
