/* The text of format_decimal some thirty times sooner, for files that hold millions of numbers. */
#ifndef ULPSCOPE_QUICK_DECIMAL_H
#define ULPSCOPE_QUICK_DECIMAL_H

#include "reference/formats.h"

/* False, for the slow way to settle, if the number is not normal or a digit is in doubt. */
bool quick_decimal(double number, ValueText *out);

#endif
