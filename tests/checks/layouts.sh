# shellcheck shell=bash
# Layout checks on a target, with kernels whose faults are known by construction.
# shellcheck disable=SC2154 # command_line.sh sets `project`

check_layouts() {
  sweep 1 --suite "$project/tests/checks/layouts.yaml" --target "$1"
  local name
  for name in sound unchecked never-misaligned strided by-value; do is_silent "$name" pass; done
  has_check shown "misaligned starts" "not tried"
  has_check pass "a length past 2^20" "in 1 call"
  finds no-tail fail "With 257 elements, 1 result is never written, the first being element 256"
  finds rounds-up fail "With 1 element, it writes past the end of its output, by at least 28 bytes"
  finds long-overrun fail "With 1,048,577 elements, it writes past the end of its output, by at least 4"
  finds long-slip fail "With 1,048,577 elements, the same input gives other bits: element 700000"
  finds early fail "before the start of its output, by at least 4 bytes" "not swept"
  finds tail-differs fail "With 1 element, the same input gives other bits"
  finds skips-nan fail "never written" "(x = NaN)"
  finds skips-one fail "The result for x = 1.0001221 is never written"
  finds clears-input fail "With 33 elements, it writes to its input x"
  finds accumulates fail "depends on what the memory held"
  finds never-in-place pass "Only --layout in-place makes that a failure"
  finds in-place fail "In place, with x as the output, the same input gives other bits"
  finds misaligned fail "past an aligned address, the same input gives other bits"
  finds one-stride fail "With a stride of 3 in the input and 1 in the output"
  finds gaps fail "writes between the elements of its output"
  finds reversed fail "With a stride of -1"

  local negate=(neg --target "$1" --include "$project/tests/checks/layout_kernels.h" --kernel negate
    --samples 4096 --name kernel)
  sweep 2 "${negate[@]}" --args "SOUND, out, x, n" --layout in-place,reversed
  says "--layout reversed cannot be checked"
  refuses "misaligned" run "${negate[@]}" --layout misalinged
}
