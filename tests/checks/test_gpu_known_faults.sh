#!/usr/bin/env bash
# Real kernels' faults are found on a GPU, with the default inputs.
# shellcheck source=tests/support/findings.sh
source "$(dirname "$0")/../support/findings.sh"
# shellcheck source=tests/checks/faults.sh
source "$project/tests/checks/faults.sh"

need_gpu
check_faults cuda
