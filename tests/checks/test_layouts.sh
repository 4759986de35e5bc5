#!/usr/bin/env bash
# Layout checks in host memory.
# shellcheck source=tests/support/findings.sh
source "$(dirname "$0")/../support/findings.sh"
# shellcheck source=tests/checks/layouts.sh
source "$project/tests/checks/layouts.sh"

check_layouts cpu

# The sweep refuses a subject that changes its answers, and the check's finding outlives that error.
cat >restless.c <<'SOURCE'
void restless(float *out, const float *in, unsigned long count) {
  static _Atomic int calls;
  float factor = (float)(++calls + 1);
  for (unsigned long i = 0; i < count; i++)
    out[i] = in[i] * factor;
}
SOURCE
sweep 2 exp --include restless.c --kernel restless --range 1:2 --samples 2^16 --max-ulp 1
finds restless error "in one call and"
