#!/usr/bin/env bash
# The Python package on a GPU, with whichever of PyTorch, JAX, CuPy and Triton python3 has.
set -euo pipefail
# shellcheck source=tests/api/pytest.sh
source tests/api/pytest.sh
nvidia-smi -L 2>/dev/null || exit 77
python3 -c 'import sys, importlib.util as u; sys.exit(not any(map(u.find_spec, sys.argv[1:])))' \
  torch jax cupy || [[ ${ULPSCOPE_PYTHON-} ]] || exit 77
run_pytest "$1" python3 -v --tb=short --durations=5 -m gpu
