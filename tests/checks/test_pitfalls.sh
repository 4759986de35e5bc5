#!/usr/bin/env bash
# The tutorial suite on cpu, from the program alone.
# shellcheck source=tests/support/findings.sh
source "$(dirname "$0")/../support/findings.sh"
# shellcheck source=tests/checks/pitfalls.sh
source "$project/tests/checks/pitfalls.sh"

check_pitfalls cpu
for lesson in {1..13} 15; do is_silent "$lesson-sound" pass; done
finds "14-unspecified rem" pass "Not tried, since division traps"
