#!/usr/bin/env bash
# Limits by range, declarations and waivers in a user's suite.
# shellcheck source=tests/support/command_line.sh
source "$(dirname "$0")/../support/command_line.sh"

mkdir -p project/include
cat >project/include/epsilon.h <<'C'
#define EPSILON 1e-5f
C
cat >project/kernels.h <<'C'
#include <epsilon.h>
static float safe_log(float x) { return logf(x == 0 ? EPSILON : x); }
/* Two steps high from 2 up. */
static float rough(float x) { return x < 2 ? x : nextafterf(nextafterf(x, 9), 9); }
C
# gate STATUS CASE runs a suite of one case from outside its folder.
gate() {
  printf 'include: kernels.h\nflags: -Iinclude\ncases:\n  - {%s}\n' "$2" >project/suite.yaml
  expect "$1" run --suite project/suite.yaml
}
rough='function: same, ref: x, expr: rough(x), range: 1.9999:2.0001'

gate 2 "$rough"
grep -q "suite.yaml:4: .*would check nothing" stderr || fail "no place and cause"
gate 2 "$rough, limits: {range: 5:6, max_steps: 0}"
gate 0 "$rough, measure_only: true"
has_column verdict measured

gate 0 "$rough, limits: [{range: 0:1.9999999, max_steps: 0}, {range: 2:3, max_steps: 2}]"
gate 1 "$rough, max_steps: 2, limits: {range: 0:2, max_steps: 1}"
says "x = 2:"
gate 0 "$rough, max_steps: 'x < 2 ? 0 : 2'"
gate 1 "$rough, max_steps: 'x < 2 ? 2 : 1'"
# A step is 2^-22 there.
gate 0 "$rough, max_abs: 2^-21"
gate 1 "$rough, max_abs: 2^-22"
gate 0 "$rough, max_rel: 2^-22"

gate 0 "$rough, max_ulp: 0, waivers: {range: 2:3, reason: rough above two}"
has_column verdict waived
says "rough above two"
gate 1 "$rough, max_ulp: 0, waivers: {range: 2.00001:3, reason: too narrow}"
gate 1 "$rough, max_ulp: 2, waivers: {range: 2:3, reason: fixed since}"
says "'fixed since' no longer applies"
gate 2 "$rough, max_ulp: 0, waivers: {range: 2:3}"
gate 2 "$rough, max_ulp: 0, waivers: {reason: everything}"

# A waiver's input is tried even where the sample misses it.
gate 0 "function: fill, expr: 'x == 1.2345f ? 0 : x', samples: 100, waivers: {at: 1.2345, reason: known}"
has_column verdict waived

# So are points under a rule that is too narrow for the sample.
narrow=(run exp --dtype f64 --samples 2^12 --limits '{range: 1.3:1.3001, max_ulp: 1}')
expect 1 "${narrow[@]}" --expr 'x > 1.3 && x < 1.3001 ? 0 : exp(x)'
says "x = 1.3000"
expect 0 "${narrow[@]}" --expr 'x > 1.31 && x < 2 ? 1 : exp(x)'
has_column verdict pass
expect 1 run add --samples 100 --expr 'y > 1.2345f && y < 1.2346f ? x : x + y' --range 1:2 \
  --limits '{range: [all, 1.2345:1.2346], max_steps: 0}'

# Nor may a rule's own points go undecided. The sample misses the stretch where the identity is.
expect 2 run one --dtype f64 --samples 2^8 --range 1:2 --expr 1.0 \
  --ref 'abs(x*x*x - 2.19725) < 1e-4 ? sin(x)^2 + cos(x)^2 : 1' \
  --limits '{range: 1.3:1.3001, max_ulp: 1}'
says "could not decide"
has_column undecided 0

# A rule that checks nothing gives no pass. An i8 shifted by 8 or more is unspecified.
shift=(run shl --dtype i8 --expr 'x << y' --range 1:5 --range 0:12)
expect 2 "${shift[@]}" --limits '{range: [all, 9:12], max_steps: 0}'
says "checked nothing"
expect 0 "${shift[@]}" --limits '{range: [all, 3:12], max_steps: 0}'
printf '1 1\n1 9\n1 2\n' >shifts.txt
expect 2 "${shift[@]}" --inputs shifts.txt --limits '{range: [all, 3:12], max_steps: 0}'
expect 0 "${shift[@]}" --inputs shifts.txt --limits '{range: [all, 2:12], max_steps: 0}'
has_column points 2
refuses "would check nothing" run exp --range 1:1.01 --expr 0 --limits '{range: 2:3, max_ulp: 1}'
expect 0 eval exp 1 --limits '{range: 2:3, max_ulp: 1}'

log='function: log, expr: safe_log(x), dtype: f16, max_steps: 1'
gate 1 "$log"
gate 0 "$log, declare: {at: 0, value: log(1e-5)}"
gate 1 "$log, declare: {at: 0, value: log(1e-7)}"
replay=$(grep -m 1 'ulpscope eval' stdout)
eval "expect 1 ${replay#*ulpscope }"
says "-16.118"

# The same suite and inputs as Windows saves them, and in capitals.
printf '\xef\xbb\xbfCASES:\r\n\r\n  - Function: SQRT\r\n    DType: Float16\r\n    Max-Steps: 0\r\n    INPUTS: x.txt\r\n' >project/saved.yaml
printf '\xef\xbb\xbf4\r\n\r\n0X1P+4\r\nINF\r\n' >project/x.txt
expect 0 run --suite project/saved.yaml
has_column points 3
has_column verdict pass
