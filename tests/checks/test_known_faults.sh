#!/usr/bin/env bash
# Real kernels' faults are found in a small sample, and their right values are known.
# shellcheck source=tests/support/findings.sh
source "$(dirname "$0")/../support/findings.sh"
# shellcheck source=tests/checks/faults.sh
source "$project/tests/checks/faults.sh"

check_faults cpu --samples 2^15
