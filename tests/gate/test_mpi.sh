#!/usr/bin/env bash
# Four ranks under mpirun, merged, equal the single run.
# shellcheck source=tests/support/command_line.sh
source "$(dirname "$0")/../support/command_line.sh"

mpirun --version 2>/dev/null | grep -q "Open MPI" || exit 77
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1

cases=(exp log sincos pow --dtype "bf16,f32,f64" --samples 4096)
expect 0 run "${cases[@]}" --out single
mpirun --oversubscribe -n 4 "$ulpscope" run "${cases[@]}" --shard auto --out ranks >stdout 2>stderr ||
  fail "mpirun failed"
for rank in 0 1 2 3; do
  [[ $(column function ranks/shard-$rank-of-4 | wc -w) -ge 3 ]] || fail "rank $rank did too little"
done
expect 0 merge ranks --out merged
same_results single merged
refuses "needs mpirun" run exp --shard auto
