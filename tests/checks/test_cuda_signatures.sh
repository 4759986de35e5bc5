#!/usr/bin/env bash
# The suite signatures, which needs NVRTC and no GPU.
# shellcheck source=tests/support/findings.sh
source "$(dirname "$0")/../support/findings.sh"

expect 0 doctor
grep -qE "^ +NVRTC +[0-9]" stdout || exit 77

sweep 0 --suite signatures
# Fifteen functions with one result and two with two, in two dtypes.
[[ $(grep -c ": pass: \$" rows) == 38 ]] || fail "not 38 rows that pass"
has_check pass "sinf(x), well typed" accepted
has_check pass "sinf(x) with float *x" "refused: "
has_check pass "atan2(x, y) with struct object y" "refused: "
has_check pass "sincospi(x, &out0, &out1) with float out1" "refused: "
has_check pass "sincosf(x, &out0, &out1) with const float out0" "refused: "

sweep 1 sin --target cuda --expr 'sinf(*(float *)&x)' --name punned --signatures --checks-only
finds punned fail "The compiler accepts 2 of 2"
