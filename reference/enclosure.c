#include "reference/enclosure.h"

void enclosure_init(Enclosure *enclosure, mpfr_prec_t precision) {
  *enclosure = (Enclosure){.kind = ENCLOSURE_UNKNOWN};
  mpfr_init2(enclosure->low, precision);
  mpfr_init2(enclosure->high, precision);
}

void enclosure_clear(Enclosure *enclosure) {
  mpfr_clear(enclosure->low);
  mpfr_clear(enclosure->high);
}
