/* One point's share of a fingerprint, which is the wrapping sum of the shares. Any change in one
 * output changes its share. Stored baselines rest on these exact values. */
#ifndef ULPSCOPE_FINGERPRINT_H
#define ULPSCOPE_FINGERPRINT_H

#include "kernels/pattern.h"
#include "reference/outcome.h"

/* For one argument and a result of up to 32 bits each, the share is one widening product of two
 * factors, which vectorises. The key of consecutive inputs rises by FINGERPRINT_STEP. */
#define FINGERPRINT_STEP 0x9e3779b1U
#define FINGERPRINT_FACTOR(key) (((key) ^ (key) >> 15) | 1)

SHARED uint32_t fingerprint_key(uint32_t input) { return input * FINGERPRINT_STEP + 0x7f4a7c15U; }

SHARED uint64_t fingerprint_narrow(uint32_t input, uint32_t got) {
  uint32_t key = fingerprint_key(input);
  return (uint64_t)(got + key) * FINGERPRINT_FACTOR(key);
}

SHARED uint64_t fingerprint_point(const Measure *measure, const uint64_t *input, uint64_t got) {
  if (format_is_nan(&measure->output, got))
    got = format_nan(&measure->output);
  if (measure->arity == 1 && measure->inputs[0].bits <= 32 && measure->output.bits <= 32)
    return fingerprint_narrow((uint32_t)input[0], (uint32_t)got);
  uint64_t key = 0;
  UNROLL
  for (int a = 0; a < MAX_ARGUMENTS; a++)
    if (a < measure->arity)
      key = scramble(key + input[a] + 0x9e3779b97f4a7c15);
  return scramble(key ^ got);
}

#endif
