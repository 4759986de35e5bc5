# shellcheck shell=bash
# Faults seen in real kernels. No sweep is told where to look.
# shellcheck disable=SC2154 # command_line.sh sets `ulpscope`

# fault FUNCTION DTYPE EXPRESSION 'INPUTS' WRONG RIGHT FINDING [OPTION...] expects the sweep to fail
# with the finding, and `eval` to give the wrong value beside the right one. A wrong value of - varies
# with the library.
fault() {
  local subject=(--dtype "$2" --expr "$3" --name fault "${common[@]}" "${@:8}") inputs
  sweep 1 "$1" "${subject[@]}" "${budget[@]}"
  finds fault fail "$7"
  read -ra inputs <<<"$4"
  "$ulpscope" eval "$1" "${inputs[@]}" "${subject[@]}" >stdout 2>stderr || true
  [[ $5 == - ]] || grep -qE -- "^ *got +${5/nan/-?nan[^ ]*}( |\$)" stdout || fail "$1($4) is not $5"
  grep -qE -- "^ *expected +$6( |\$)" stdout || fail "$1($4) is not due to be $6"
}

# check_faults TARGET [OPTION...] gives the options to each sweep.
check_faults() {
  common=(--target "$1")
  budget=("${@:2}")
  local narrowed_to_half="(_Float16)x"
  [[ $1 == cpu ]] || narrowed_to_half="__float2half(x)"
  local power='expf(1.5957692f*(float)x+0.07135482f*(float)x*(float)x*(float)x)'
  local e4m3='exp2f(fmaxf(logbf(x),-6)-3)' bf16='exp2f(fmaxf(logbf(x),-126)-7)'

  fault gelu_tanh bf16 "(float)x*$power/(1+$power)" 10.5 nan 10.5 "NaN for x in [10.0625, 3.39e+38]"
  fault tanh f32 'expm1f(2*x)/(expm1f(2*x)+2)' 100 nan 1 "NaN for x in [44."
  fault fmod f64 'fmod(x,y)+0*(x/y)' '1e308 0.5' nan 0 "NaN for "
  fault expm1 f32 '(float)exp(x)-1' 1e-8 0 9.99999993922529e-09 "as when terms cancel"
  fault gelu_tanh f32 'fmaf(tanhf(0.7978846f*x+0.03567741f*x*x*x),x/2,x/2)' -6.5 \
    0 -6.278258620449895e-13 "where the result is small, as from cancellation"
  fault sigmoid f32 '0.5f+0.5000001f*tanhf(x/2)' -18 \
    - 1.5229979055675358e-08 "Leaves [0, 1]" --max-ulp 4
  fault sin f32 'sinf(x-6.2831855f*rintf(x/6.2831855f))' 1e9 \
    - 0.5458434224128723 "Errors above 16 ULP"
  fault cast f32 "rintf((float)$narrowed_to_half/$e4m3)*$e4m3" 1.0625001192092896 \
    1 1.125 "rounded twice" --out-dtype e4m3
  fault cast f32 "truncf(x/$bf16)*$bf16" 3.14 3.125 3.140625 "Truncates" --out-dtype bf16
  fault cast f32 "fabsf(x)>464 ? NAN : rintf(x/$e4m3)*$e4m3" 465 \
    nan 448 "Overflows instead of saturating" --out-dtype e4m3 --saturate
  fault rint f32 '(float)copysign(floor(fabs(x)+0.5),(double)x)' 2.5 3 2 "Behaves as round"
  fault relu f32 'x>0 ? x : 0' nan 0 nan "A number instead of NaN for x = NaN"
  fault mod_floored f64 'fma(-floor(x/y),y,x)' '1 inf' nan 1 "NaN for "
  fault shr i64 'x>>(y&63)' '1000 64' 1000 0 "masks the count" --shifts out

  local flushing='logf(fabsf(x)<0x1p-126f ? 0 : x)'
  fault log f32 "$flushing" 1e-40 -inf -92.10340881347656 "Subnormal inputs are treated as zero"
  sweep 0 log --expr "$flushing" --subnormals flush --max-ulp 2 "${common[@]}" "${budget[@]}"

  # Within an ULP at pi, so it is the table of special values that shows this one.
  fault cos f64 '(cos(x/2)-sin(x/2))*(cos(x/2)+sin(x/2))' 3.141592653589793 \
    -0.9999999999999999 -1 "as from cancellation" --max-ulp 2
  grep -q ',3.141592653589793,,,,-0.9999999999999999,-1,' ulpscope-out/special_values.csv ||
    fail "the table does not show cos(pi)"
}
