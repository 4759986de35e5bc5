#!/usr/bin/env bash
# Layout checks in host memory.
# shellcheck source=tests/support/findings.sh
source "$(dirname "$0")/../support/findings.sh"
# shellcheck source=tests/checks/layouts.sh
source "$project/tests/checks/layouts.sh"

check_layouts cpu
