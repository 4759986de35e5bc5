# shellcheck shell=bash
# Sourced by tests of the program, which get its path. Each works in a scratch folder of its own.
set -euo pipefail
ulpscope=$(realpath "$1")
project=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export CUDA_VISIBLE_DEVICES='' project

fail() {
  echo "FAILED at line ${BASH_LINENO[-2]}: $*" >&2
  cat stdout stderr >&2
  exit 1
}

# expect STATUS ARGUMENT... runs the program, and leaves its output in `stdout` and `stderr`.
expect() {
  local wanted=$1 status=0
  shift
  "$ulpscope" "$@" >stdout 2>stderr || status=$?
  [[ $status == "$wanted" ]] || fail "status $status, not $wanted, from: ulpscope $*"
}

says() { grep -qF -- "$1" stdout || fail "the output lacks: $1"; }

# refuses TEXT ARGUMENT... expects status 2 and a message that holds the text.
refuses() {
  local text=$1
  shift
  expect 2 "$@"
  grep -qF -- "$text" stderr || fail "the message lacks: $text"
}

# column NAME [FOLDER] prints a column of results.csv, with spaces between the rows.
column() {
  python3 -c 'import csv, sys
print(*(row[sys.argv[1]] for row in csv.DictReader(open(sys.argv[2], encoding="utf-8-sig"))))' \
    "$1" "${2:-ulpscope-out}/results.csv"
}

has_column() {
  [[ $(column "$1" "${3:-}") == "$2" ]] || fail "$1 is '$(column "$1" "${3:-}")', not '$2'"
}

# Whether two runs are the same in everything but times.
same_results() {
  python3 - "$1/results.json" "$2/results.json" <<'PYTHON' || fail "$1 and $2 differ"
import json, sys
def timeless(pairs: list) -> dict:
    return {key: value for key, value in pairs if key not in ("seconds", "nanoseconds", "started")}
one, other = (json.load(open(path), object_pairs_hook=timeless) for path in sys.argv[1:])
sys.exit(one != other)
PYTHON
}

# Waits until a command succeeds, for at most a minute.
await() {
  for _ in {1..1200}; do
    if "$@" 2>/dev/null; then return; fi
    sleep 0.05
  done
  fail "never happened: $*"
}
