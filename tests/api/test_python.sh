#!/usr/bin/env bash
# The Python package on the host. ULPSCOPE_PYTHON may name a Python that has PyTorch or JAX too.
set -euo pipefail
# shellcheck source=tests/api/pytest.sh
source tests/api/pytest.sh
run_pytest "$1" build/venv/bin/python -q -m 'not gpu'
