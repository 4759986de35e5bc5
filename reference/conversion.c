#include "reference/conversion.h"

#include "reference/formats.h"

void convert_wrap(mpz_ptr integer, const Format *format) {
  if (format->kind == FORMAT_BOOL) {
    mpz_set_ui(integer, mpz_sgn(integer) != 0);
    return;
  }
  mpz_fdiv_r_2exp(integer, integer, format->bits);
  if (format->kind == FORMAT_SIGNED)
    mpz_set_si(integer, format_integer(format, mpz_get_ui(integer)));
}

static void enclose_wrapped(Enclosure *value, mpfr_srcptr whole, const Format *format) {
  mpz_t integer;
  mpz_init(integer);
  /* The low bits of a huge number, or of an infinity, are zeros. */
  if (mpfr_regular_p(whole) && mpfr_get_exp(whole) < mpfr_get_prec(whole) + format->bits)
    mpfr_get_z(integer, whole, MPFR_RNDZ);
  convert_wrap(integer, format);
  enclosure_settle(value, mpfr_set_z(value->low, integer, MPFR_RNDN));
  mpz_clear(integer);
}

void convert_to_integer(Enclosure *value, const Enclosure *whole, const Format *format,
                        CastPolicy policy) {
  MPFR_DECL_INIT(lowest, 64);
  MPFR_DECL_INIT(highest, 64);
  format_to_mpfr(format, format->sign, lowest);
  format_to_mpfr(format, format->largest, highest);
  bool under = mpfr_less_p(whole->high, lowest);
  bool outside = whole->kind == ENCLOSURE_NAN || under || mpfr_greater_p(whole->low, highest);
  if (outside && policy == CAST_UNSPECIFIED)
    value->kind = ENCLOSURE_UNSPECIFIED;
  else if (whole->kind == ENCLOSURE_NAN)
    enclosure_set_double(value, 0);
  else if (outside && policy == CAST_SATURATE)
    enclosure_set_real(value, under ? lowest : highest);
  else if (!enclosure_is_point(whole))
    value->kind = ENCLOSURE_UNKNOWN;
  else if (outside || mpfr_zero_p(whole->low))
    enclose_wrapped(value, whole->low, format);
  else
    enclosure_set(value, whole);
}

bool convert_operand(mpfr_ptr converted, mpfr_srcptr x, const Format *from, const Format *to,
                     Rounding rounding) {
  if (format_is_float(to)) {
    format_to_mpfr(to, format_from_mpfr(to, x, rounding), converted);
    if (mpfr_nan_p(x))
      mpfr_set(converted, x, MPFR_RNDN); /* copysign reads its sign */
    return true;
  }
  if (to->kind == FORMAT_BOOL) {
    mpfr_set_ui(converted, !mpfr_zero_p(x), MPFR_RNDN);
    return true;
  }
  mpfr_trunc(converted, x);
  Enclosure whole = enclosure_view(converted, converted);
  LOCAL_ENCLOSURE(fitted, 64);
  convert_to_integer(&fitted, &whole, to, format_is_float(from) ? CAST_UNSPECIFIED : CAST_WRAP);
  mpfr_set(converted, fitted.low, MPFR_RNDN);
  return fitted.kind == ENCLOSURE_NUMBER;
}
