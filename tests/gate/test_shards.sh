#!/usr/bin/env bash
# Shards merge into the single run, and a killed run resumes into it.
# shellcheck source=tests/support/command_line.sh
source "$(dirname "$0")/../support/command_line.sh"

cases=(exp sincos floor --dtype "f16,f32" --range 1:1.01)
expect 0 run "${cases[@]}" --out single
for shard in 0 1 2; do
  expect 0 run "${cases[@]}" --shard $shard/3 --out part$shard
done
expect 0 merge part2 part0 part1 --out merged
same_results single merged

refuses "shard 1/3 is missing" merge part0 part2 --out bad
refuses "shard 0/3 is repeated" merge part0 part1 part2 part0 --out bad
expect 0 run "${cases[@]}" --shard 2/3 --seed 1 --out other
refuses "do not match" merge part0 part1 other --out bad
expect 0 run "${cases[@]}" --shard 2/4 --out other
refuses "do not match" merge part0 part1 other --out bad
[[ ! -e bad ]] || fail "a refused merge left a folder"
refuses "merge its shards" accept part0 --baseline base.yaml

# More shards than cases, as tasks of a Slurm array that counts from 1. One of them fails.
for task in 1 2 3; do
  SLURM_PROCID=0 SLURM_NTASKS=1 SLURM_ARRAY_TASK_MIN=1 SLURM_ARRAY_TASK_COUNT=3 \
    SLURM_ARRAY_TASK_ID=$task expect $((task == 2)) run floor exp --dtype f16 --max-ulp 0 \
    --shard auto --out array
done
expect 1 merge array --out array
has_column verdict "pass fail" array

# The third case waits at a barrier, where the run is killed.
cat >barrier.h <<'C'
#include <unistd.h>
static float held(float x) {
  while (x == 1 && access("open", F_OK) != 0) usleep(10000);
  return x;
}
C
cat >suite.yaml <<'YAML'
dtype: f16
cases:
  - function: [floor, ceil]
  - {function: fill, include: barrier.h, expr: held(x)}
  - function: trunc
YAML
kill_at_barrier() {
  rm stdout
  "$ulpscope" run --suite suite.yaml --out "$1" >stdout 2>stderr &
  local run=$!
  await grep -q ceil stdout
  {
    kill -KILL $run
    wait $run
  } 2>/dev/null || true
}
kill_at_barrier killed
touch open
printf '{"function": "torn' >>killed/journal.txt
refuses "cannot resume" run --suite suite.yaml --out killed --resume --seed 1
expect 0 run --suite suite.yaml --out killed --resume
says "2 of them finished earlier"
expect 0 run --suite suite.yaml --out unbroken
same_results unbroken killed
expect 0 run --suite suite.yaml --out killed --resume
says "3 of them finished earlier"
echo '/* edited */' >>barrier.h
expect 0 run --suite suite.yaml --out killed --resume
! grep -q "finished earlier" stdout || fail "rows of another subject were kept"

# A header that an included file includes is part of the subject, in a killed run or a finished one.
echo '#include "inner.h"' >outer.h
echo '#define STEP 0' >inner.h
sed -i 's/- function: .floor, ceil./- {function: ceil, include: outer.h, expr: ceilf(x) - STEP}/' suite.yaml
rm open
kill_at_barrier nested
cp -r nested edited
touch open
expect 0 run --suite suite.yaml --out nested --resume
says "1 of them finished earlier"
echo '#define STEP 1' >inner.h
for folder in nested edited; do
  expect 1 run --suite suite.yaml --out $folder --resume
  has_column verdict "fail pass pass" $folder
done

# A write that fails, as on a full disk, harms no earlier result.
cp -r single before
(
  ulimit -f 4
  refuses "cannot write" run "${cases[@]}" --out single
)
for file in before/*; do
  cmp "$file" "single/${file#*/}" || fail "$file was harmed"
done
expect 0 run "${cases[@]}" --out single --resume
same_results before single
refuses "cannot make the folder" run "${cases[@]}" --out suite.yaml/inside
