# shellcheck shell=bash
# known FUNCTION MAXIMUM INPUT [OPTION...] checks a sweep's maximum, to the six digits that published
# figures have, and its input.
known() {
  expect 0 run "$1" "${@:4}"
  python3 - "$2" "$3" <<'PYTHON' || fail "$1 does not reach $2 at $3"
import csv, sys
row = next(csv.DictReader(open("ulpscope-out/results.csv")))
near = abs(float(row["max_ulp"]) / float(sys.argv[1]) - 1) < 5e-6
sys.exit(not (near and float(row["worst_x"]) == float.fromhex(sys.argv[2])))
PYTHON
}
