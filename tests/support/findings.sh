# shellcheck shell=bash
# Sourced by tests of checks and findings, which name their subjects and look rows up by that name.
# shellcheck source=tests/support/command_line.sh
source "$(dirname "${BASH_SOURCE[0]}")/command_line.sh"

# sweep STATUS ARGUMENT... is `expect STATUS run ...`, and leaves a line for each row in `rows`.
sweep() {
  expect "$1" run "${@:2}"
  python3 -c 'import csv
for row in csv.DictReader(open("ulpscope-out/results.csv", encoding="utf-8-sig")):
    print(row["impl"], row["function"], row["dtype"] + ":", row["verdict"] + ":", row["findings"])
' >rows
}

# Each takes the start of a row's line: a subject's name, and perhaps a function and dtype.
rows_of() { grep -E -- "^$1[ :]" rows || fail "there is no row $1"; }

# finds ROW VERDICT TEXT... expects the verdict, and each text among the findings, in every match.
finds() {
  local matches line text
  matches=$(rows_of "$1")
  while IFS= read -r line; do
    for text in ": $2:" "${@:3}"; do
      [[ $line == *"$text"* ]] || fail "'$text' is not in: $line"
    done
  done <<<"$matches"
}

never_finds() {
  local matches
  matches=$(rows_of "$1")
  [[ $matches != *"$2"* ]] || fail "'$2' is in: $matches"
}

is_silent() {
  local matches
  matches=$(rows_of "$1")
  ! grep -v -- ": $2: \$" <<<"$matches" || fail "$1 is not a silent '$2'"
}

# has_check STATUS NAME TEXT expects such a check, with the text in its detail, in the last run.
has_check() {
  python3 - "$@" <<'PYTHON' || fail "no check is: $*"
import json, sys
status, name, text = sys.argv[1:]
checks = [check for row in json.load(open("ulpscope-out/results.json"))["rows"]
          for check in row.get("checks", [])]
if not any((check["status"], check["name"]) == (status, name) and text in check["detail"]
           for check in checks):
    sys.exit("\n".join(map(str, checks)))
PYTHON
}

need_gpu() {
  unset CUDA_VISIBLE_DEVICES
  expect 0 doctor
  grep -q "^cuda: ready" stdout || exit 77
}
