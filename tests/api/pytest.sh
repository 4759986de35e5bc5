# shellcheck shell=bash
# Sourced by the tests that run python/tests.

# run_pytest PROGRAM PYTHON ARGUMENT... tests the package's sources with the library that lies
# beside the program.
run_pytest() {
  local library python=${ULPSCOPE_PYTHON:-$2} sanitizer
  library=$(dirname "$1")/libulpscope.so
  shift 2
  if ! "$python" -c 'import pytest' 2>/dev/null; then
    echo "$python has no pytest; scripts/python-tools installs it"
    exit 77
  fi
  # A sanitizer must be loaded first, and Python itself never frees everything.
  sanitizer=$(ldd "$library" | awk '/lib[at]san/ { print $3 }')
  if [[ $sanitizer ]]; then
    export LD_PRELOAD="$sanitizer libstdc++.so.6" ASAN_OPTIONS=detect_leaks=0
  fi
  PYTHONPATH=python${PYTHONPATH:+:$PYTHONPATH} ULPSCOPE_LIBRARY=$library \
    exec "$python" -m pytest -p no:cacheprovider "$@"
}
