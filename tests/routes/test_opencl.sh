#!/usr/bin/env bash
# The opencl target on PoCL. With ULPSCOPE_WHOLE_SUITE=1, every function of the suite is compiled
# and run, which takes a few minutes.
# shellcheck source=tests/support/command_line.sh
source "$(dirname "$0")/../support/command_line.sh"

# These need no driver.
expect 0 list cases --suite opencl
[[ $(grep -c ' opencl half' stdout) == 14 && $(grep -c ' opencl native' stdout) == 14 ]] ||
  fail "the specification has 14 half_ and 14 native_ functions"
expect 0 list cases --suite opencl-fp16
says 'exp f16 opencl fp16'
refuses 'give --dtype f32:i32' run ldexp --target opencl --dtype f32:i64
mkdir no-vendors
OCL_ICD_FILENAMES='' OCL_ICD_VENDORS=$PWD/no-vendors refuses 'apt install' run exp --target opencl

expect 0 doctor
target=$(awk '/Portable Computing Language/ { print $1; exit }' stdout)
[[ $target ]] || exit 77

# shellcheck source=tests/routes/opencl_device.sh
source "$project/tests/routes/opencl_device.sh"

# The flags reach the subject, and a value in double is rounded once on its way back.
expect 1 run mul "${on[@]}" --range 1e-20:2e-20 --range 1e-20:2e-20 --flags -cl-denorms-are-zero
expect 0 run div "${on[@]}" --expr '(double)x / y' --max-steps 0
refuses '-cl-nonsense' run exp "${on[@]}" --flags -cl-nonsense

expect 0 run --suite opencl log2 "${on[@]}"
has_column dtype 'f32 f64 f32 f32'
has_column impl 'standard standard half native'
has_column verdict 'pass pass pass measured'
says '3 ULP'
says '8192 ULP'

# PoCL breaches some bounds (docs/opencl.md), so here every case need only be carried out.
if [[ ${ULPSCOPE_WHOLE_SUITE:-} ]]; then
  "$ulpscope" run --suite opencl "${on[@]}" || [[ $? == 1 ]]
fi
