#!/usr/bin/env bash
# Wrongly typed calls of the C library's functions, and of a user's templates.
# shellcheck source=tests/support/findings.sh
source "$(dirname "$0")/../support/findings.sh"

only=(--signatures --checks-only)
sweep 0 frexp "${only[@]}"
has_check pass "frexpf(x, &out1), well typed" accepted
has_check pass "frexpf(x, &out1) with float *x" "refused: "
has_check pass "frexpf(x, &out1) with const int out1" "refused: "

cat >user.hpp <<'HEADER'
#include <cstring>
template <class V> float careful(V x) { return std::sin(x); }
template <class V> float careless(V x) {
  float value;
  std::memcpy(&value, &x, sizeof value);
  return std::sin(value);
}
HEADER
sweep 0 sin --include user.hpp --expr 'careful(x)' "${only[@]}"
has_check pass "careful(x) with struct object x" "refused: no matching function"
sweep 1 sin --include user.hpp --expr 'careless(x)' --name careless "${only[@]}"
finds careless fail "The compiler accepts 2 of 2 wrongly typed calls"

# Every wrong call of a function that does not exist is refused too, which must not pass.
sweep 2 sin --expr 'sine_of(x)' "${only[@]}"
says "the well-typed call sine_of(x) is refused"
sweep 2 add "${only[@]}"
says "--signatures needs a call to compile"
