#!/usr/bin/env bash
# The tutorial suite on a GPU, and the lessons that only a GPU can teach.
# shellcheck source=tests/support/findings.sh
source "$(dirname "$0")/../support/findings.sh"
# shellcheck source=tests/checks/pitfalls.sh
source "$project/tests/checks/pitfalls.sh"

need_gpu
check_pitfalls cuda
cat rows
finds 9-faulty fail "the call fails and no output is written"
finds "14-unspecified rem" pass "Unspecified, and not judged"

# A sweep of every input cannot launch this kernel, and the check's finding outlives that error.
sweep 2 neg --include "$project/suites/pitfalls/arrays.h" --launcher launch_swapped
finds launch_swapped error "With 1,048,577 elements, the call fails and no output is written"

# Whether each route keeps its bound is for the suite `cuda` to say.
"$ulpscope" run exp log sin --dtype f16,bf16 --impl via-float,native || [[ $? == 1 ]]
[[ $(column points | tr ' ' '\n' | grep -cx 65536) == 12 ]] || fail "a route missed some inputs"
