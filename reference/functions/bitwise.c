/* Operations on the bits of two's complement integers. */
#include "reference/conversion.h"
#include "reference/functions/function.h"

static bool bit_and(mpz_ptr result, const IntegerCall *call) {
  mpz_and(result, call->x[0], call->x[1]);
  return true;
}

static bool bit_or(mpz_ptr result, const IntegerCall *call) {
  mpz_ior(result, call->x[0], call->x[1]);
  return true;
}

static bool bit_xor(mpz_ptr result, const IntegerCall *call) {
  mpz_xor(result, call->x[0], call->x[1]);
  return true;
}

static bool shift(mpz_ptr result, const IntegerCall *call, bool left) {
  unsigned long width = call->format->bits;
  bool in_range = mpz_sgn(call->x[1]) >= 0 && mpz_cmp_ui(call->x[1], width) < 0;
  if (!in_range && call->shifts == SHIFT_UNSPECIFIED)
    return false;
  /* No format is wider than 64 bits, so that count shifts everything out. */
  unsigned long count =
      !in_range && call->shifts == SHIFT_OUT ? 64 : mpz_fdiv_ui(call->x[1], width);
  (left ? mpz_mul_2exp : mpz_fdiv_q_2exp)(result, call->x[0], count);
  return true;
}

static bool shift_left(mpz_ptr result, const IntegerCall *call) {
  return shift(result, call, true);
}

static bool shift_right(mpz_ptr result, const IntegerCall *call) {
  return shift(result, call, false);
}

/* Two copies of the bits, side by side, hold every rotation. */
static bool rotate(mpz_ptr result, const IntegerCall *call, bool left) {
  unsigned long width = call->format->bits;
  unsigned long count = mpz_fdiv_ui(call->x[1], width);
  mpz_fdiv_r_2exp(result, call->x[0], width);
  unsigned long bits = mpz_get_ui(result);
  mpz_mul_2exp(result, result, width);
  mpz_add_ui(result, result, bits);
  mpz_fdiv_q_2exp(result, result, left ? width - count : count);
  convert_wrap(result, call->format);
  return true;
}

static bool rotate_left(mpz_ptr result, const IntegerCall *call) {
  return rotate(result, call, true);
}

static bool rotate_right(mpz_ptr result, const IntegerCall *call) {
  return rotate(result, call, false);
}

const Function BITWISE_FUNCTIONS[] = {
    {.name = "bitand", .aliases = "and", .arguments = "xx", .integer = bit_and},
    {.name = "bitor", .aliases = "or", .arguments = "xx", .integer = bit_or},
    {.name = "bitxor", .aliases = "xor", .arguments = "xx", .integer = bit_xor},
    {.name = "shl", .arguments = "xx", .integer = shift_left, .counts = true},
    {.name = "shr", .arguments = "xx", .integer = shift_right, .counts = true},
    {.name = "rotl", .arguments = "xx", .integer = rotate_left, .counts = true},
    {.name = "rotr", .arguments = "xx", .integer = rotate_right, .counts = true},
    {0},
};
