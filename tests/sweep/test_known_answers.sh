#!/usr/bin/env bash
# Maxima of glibc 2.36 that were measured without ulpscope, against binary64 on x86-64 with FMA.
# shellcheck source=tests/support/command_line.sh
source "$(dirname "$0")/../support/command_line.sh"
# shellcheck source=tests/sweep/known.sh
source "$project/tests/sweep/known.sh"

[[ $(getconf GNU_LIBC_VERSION) == "glibc 2.36" ]] && grep -qw fma /proc/cpuinfo || exit 77

# Each range is a few binades around the worst input of all.
known exp 0.501637 -0x1.ce651ep-8 --range -0x1p-6:-0x1p-9
known log 0.817664 0x1.060106p+0 --range 0.5:4
known sin 0.560697 0x1.0c05ccp-1 --range 0.25:2
known tanh 2.188555 0x1.ddca18p-3 --range 0.0625:0.5
known erfc 3.125752 0x1.537a74p+0 --range 0.5:4
