#!/usr/bin/env bash
# Maxima of CUDA 13.0 over all inputs, measured without ulpscope against binary64 on an H100.
# shellcheck source=tests/support/command_line.sh
source "$(dirname "$0")/../support/command_line.sh"
# shellcheck source=tests/sweep/known.sh
source "$project/tests/sweep/known.sh"

unset CUDA_VISIBLE_DEVICES
expect 0 doctor
grep -q "^cuda: ready" stdout && grep -qiE "nvrtc.* 13\.0" stdout || exit 77

known exp 1.93099 -0x1.bcc73p+3
known exp2 2.38344 -0x1.f8a014p+6
known log 0.864162 0x1.476956p-1
known sin 1.49939 0x1.8f5c76p+21
known tan 3.09553 0x1.f93ac6p+124
known cosh 2.3321 0x1.b9b52cp+2
known tanh 1.81484 0x1.405748p-1
known atanh 3.1504 0x1.fc607ep-8
known erfc 4.48672 0x1.5bdddcp+1
known lgamma 1.34739e+07 -0x1.3a7fcap+1
