# shellcheck shell=bash
# The suite `pitfalls` on a target: each faulty kernel fails with its lesson, each sound one passes.

check_pitfalls() {
  sweep 1 --suite pitfalls --target "$1"
  local lesson
  for lesson in {1..15}; do
    finds "$lesson-faulty" fail
    finds "$lesson-sound" pass
  done

  # log(1e-5) is -11.5129...
  finds 1-faulty fail "log(0) returns log(1e-05), which is -11.5129" "where -inf is due"
  finds 1-declared pass
  # A count of 0 shifts by the width, which targets do differently.
  finds 2-faulty fail "Wrong for negative values at counts " " to 31"
  finds 3-faulty fail "Wrong at every negative tie" "Behaves as round"
  finds 4-faulty fail "The error grows with |x|"
  finds 5-faulty fail "above 2^24"
  finds 6-faulty fail "in C order and the output in Fortran order, the same input gives other bits"
  finds 7-faulty fail "With 1 element, no output is written"
  finds 8-faulty fail "No more accurate than f32"
  finds 9-faulty fail "With 1,048,577 elements" "no output is written"
  finds 10-faulty fail "writes past the end of its output"
  finds "11-faulty tan_grad" fail "near a pole, as from cancellation"
  # cosh 2x overflows from 2x = ln(2^129), which is x = 44.70799...
  finds "11-faulty tanh_grad" fail "overflows or underflows early" "44.707"
  finds "12-faulty select i64" fail "Wrong above 2^53" "9007199254740993"
  finds "12-faulty select f32" fail "NaN for" "A zero of the wrong sign"
  finds "12-faulty fill" fail "No more accurate than f32"
  finds "13-faulty add i32:f32" fail "gives f32, where the promotion rule gives f64"
  finds "13-faulty add u32:i32" fail "gives u32, where the promotion rule gives i64"
  finds "14-faulty sub" fail "Behaves as bitand"
  finds "14-faulty div" fail "Wrong above 2^24"
  finds "14-faulty shl" fail "masks the count"
  finds "14-unspecified shl" pass "Unspecified, and not judged"
  finds 15-faulty fail "The compiler accepts 4 of"
  has_check pass "sincos_typed(x, &out0, &out1) with double out1" "refused: "
}
