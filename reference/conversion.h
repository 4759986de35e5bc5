/* How exact values enter integer formats, and mixed operands their common one. */
#ifndef ULPSCOPE_CONVERSION_H
#define ULPSCOPE_CONVERSION_H

#include "reference/enclosure.h"
#include "reference/format.h"
#include "reference/policies.h"

/* Reduces an integer into a format's range. For bool, anything but zero is 1. */
void convert_wrap(mpz_ptr integer, const Format *format);

/* Fits a value whose ends are whole into a signed or unsigned format. The result is not `whole`. */
void convert_to_integer(Enclosure *value, const Enclosure *whole, const Format *format,
                        CastPolicy policy);

/* An operand as C would convert it. `converted` has at least 64 bits. False if that is unspecified.
 */
bool convert_operand(mpfr_ptr converted, mpfr_srcptr x, const Format *from, const Format *to,
                     Rounding rounding);

#endif
