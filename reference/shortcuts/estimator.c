#include "reference/shortcuts/estimator.h"

int shortcut_take(Estimator *estimator, int variant, Rounded *fallback, mpfr_ptr result,
                  mpfr_srcptr x, mpfr_rnd_t rounding) {
  /* The second try is for a result that cancels, as beside a zero of the function. */
  static const int GUARDS[] = {36, 112};
  /* Within this no estimator comes near the ends of MPFR's range. */
  enum { WIDEST_EXPONENT = 1 << 14 };
  mpfr_prec_t wanted = mpfr_get_prec(result);
  bool ordinary = mpfr_regular_p(x) && labs(mpfr_get_exp(x)) < WIDEST_EXPONENT;
  for (size_t i = 0; ordinary && i < G_N_ELEMENTS(GUARDS); i++) {
    mpfr_prec_t precision = wanted + GUARDS[i];
    if (precision > HIGHEST_ESTIMATE_BITS)
      break;
    MPFR_DECL_INIT(estimate, precision);
    long error = estimator(estimate, x, variant);
    if (error == NO_ESTIMATE || !mpfr_regular_p(estimate))
      break;
    /* Toward zero and with one bit more, which settles the ternary value in every mode. */
    if (mpfr_can_round(estimate, mpfr_get_exp(estimate) + precision - error, MPFR_RNDN, MPFR_RNDZ,
                       wanted + 1))
      return mpfr_set(result, estimate, rounding);
  }
  return fallback(result, x, rounding);
}

void sum_powers(mpfr_ptr sum, const mpfr_t *coefficients, long count, mpfr_srcptr x) {
  /* MPFR adds numbers of one precision much sooner. */
  MPFR_DECL_INIT(coefficient, mpfr_get_prec(sum));
  mpfr_set(sum, coefficients[count - 1], MPFR_RNDN);
  for (long k = count - 2; k >= 0; k--) {
    mpfr_set(coefficient, coefficients[k], MPFR_RNDN);
    mpfr_mul(sum, sum, x, MPFR_RNDN);
    mpfr_add(sum, sum, coefficient, MPFR_RNDN);
  }
}
