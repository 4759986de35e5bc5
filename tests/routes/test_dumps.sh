#!/usr/bin/env bash
# Inputs go out as arrays, another program computes, and its results are judged.
# shellcheck source=tests/support/command_line.sh
source "$(dirname "$0")/../support/command_line.sh"

elsewhere() { python3 "$project/tests/routes/elsewhere.py" "$@"; }

same_row() {
  python3 -c 'import csv, sys
names = """function output dtype coverage points max_ulp max_steps misrounded special_mismatches
           worst_x worst_y got expected fingerprint""".split()
one, other = ([[row[name] for name in names]
               for row in csv.DictReader(open(folder + "/results.csv", encoding="utf-8-sig"))]
              for folder in sys.argv[1:])
sys.exit(f"{one}\n{other}" if one != other or not one else 0)' "$1" ulpscope-out ||
    fail "the row is not that of $1"
}

# One subject gives one row, by expression and in every form of file.
expect 0 dump exp --samples 2^14 --seed 3 --out exp
expect 0 run exp --samples 2^14 --seed 3 --expr 'expf(x)' --out exp-row
refuses 'exp/out.npy cannot be read' judge exp
elsewhere 'expf(x)' exp/out.npy '<f4' exp/x.npy
elsewhere 'expf(x)' big.npy '>f4' exp/x.npy
elsewhere 'expf(x)' wide.npy '<f8' exp/x.npy
elsewhere 'expf(x)' cube.npy '<f4' exp/x.npy shape=4,64,64
elsewhere 'expf(x)' columns.npy '<f4' exp/x.npy shape=4,1,32,128 order=F
elsewhere 'expf(x)' raw.bin '<f4' exp/x.npy
for file in exp/out.npy big.npy wide.npy cube.npy columns.npy raw.bin; do
  expect 0 judge exp "$file"
  same_row exp-row
done
has_column target dump
has_column verdict measured
[[ -s ulpscope-out/report.html && -s ulpscope-out/junit.xml ]] || fail "a report is missing"

# Limits and baselines work, and a baseline may come from another route.
expect 0 judge exp --max-ulp 1 --name mine --reference mpfr
has_column verdict pass
has_column impl mine
same_row exp-row
expect 1 judge exp --max-ulp 0.1
expect 0 judge exp --limits '{range: 1.3:1.6, max_ulp: 1}'
expect 2 judge exp --limits '{range: 1.3:1.300001, max_ulp: 1}'
expect 0 judge exp --baseline exp-row
expect 0 judge exp --baseline exp.yaml --accept
elsewhere 'expf(x) * (1.001 if 1 < x < 2 else 1)' worse.npy '<f4' exp/x.npy
expect 1 judge exp worse.npy --baseline exp.yaml
says 'binade [1, '

# The worst inputs of a baseline with another seed were not dumped, and are not made up.
expect 0 run exp --samples 2^14 --seed 4 --out other-seed
refuses 'not comparable' judge exp --baseline other-seed

# Findings are drawn from what was dumped.
elsewhere 'expf(x) if expf(x) >= 2**-126 or x != x else 0' flushed.npy '<f4' exp/x.npy
expect 1 judge exp flushed.npy --max-ulp 1
grep -qi 'flush' stdout || fail "no finding names the flush"
expect 0 judge exp flushed.npy --max-ulp 1 --subnormals flush

# What does not fit is named, and leaves the last run as it was.
cp ulpscope-out/results.json kept.json
head -c -1 exp/out.npy >short.npy
refuses 'short.npy is truncated' judge exp short.npy
head -c -4 raw.bin >short.bin
refuses 'short.bin is truncated' judge exp short.bin
cat exp/out.npy exp/out.npy >twice.npy
refuses 'goes on past its array' judge exp twice.npy
elsewhere 'expf(x)' wide.bin '<f8' exp/x.npy
refuses 'in another dtype' judge exp wide.bin
elsewhere 1 narrow.npy '<f2' exp/x.npy
refuses 'holds f16, but the results are f32' judge exp narrow.npy
elsewhere 1 whole.npy '<i4' exp/x.npy
refuses 'holds i32, but the results are f32' judge exp whole.npy
elsewhere 0.1 unrounded.npy '<f8' exp/x.npy
refuses 'is not a value of f32' judge exp unrounded.npy
elsewhere 'expf(x)' swapped.bin '>f4' exp/x.npy
refuses 'other byte order' judge exp swapped.bin
cp raw.bin headless.npy
refuses 'is not a .npy file' judge exp headless.npy
refuses 'is not a plain file' judge exp exp
refuses '2 files are given' judge exp raw.bin raw.bin
cmp kept.json ulpscope-out/results.json
expect 0 judge exp swapped.bin --encoding raw-be
same_row exp-row

# Results cannot meet other inputs than their own.
refuses 'holds another dump' dump exp --samples 2^14 --seed 4 --out exp
expect 0 dump exp --samples 2^14 --seed 3 --out exp
refuses "not an option of \`judge\`" judge exp --seed 4
cp -r exp edited
sed -i 's/"3"/"4"/' edited/dump.json
refuses 'other inputs than those in edited' judge edited
sed -i 's/"ulpscope_dump": 1/"ulpscope_dump": 2/' edited/dump.json
refuses 'a later ulpscope wrote it' judge edited
rm edited/dump.json
refuses 'there is no edited/dump.json' judge edited
refuses 'edited/x.npy is there already' dump log --samples 1000 --out edited
refuses 'cannot be dumped' dump exp --search
refuses 'a dump is for one function' dump exp log
refuses 'give --samples or --range' dump exp --dtype f64 --samples 2^56 --out huge

# A single wrong element is found, wherever it is: 2 ** -9 is the step of f16 at 2.5.
expect 0 dump fabs --dtype f16 --out halves
refuses 'has 16384 elements, but 65536 inputs were dumped' judge halves narrow.npy
elsewhere 'abs(x) + (x == -2.5) * 2**-9' halves/out.npy '<f2' halves/x.npy
expect 1 judge halves --max-steps 0
has_column coverage exhaustive
has_column misrounded 1
has_column worst_x -2.5

# Formats that NumPy lacks come as ml_dtypes saves them, or as integers that hold their bits.
expect 0 dump neg --dtype bf16 --out brain
for dtype in '<V2' '<u2'; do
  elsewhere 'x ^ 0x8000' brain/out.npy "$dtype" brain/x.npy
  expect 0 judge brain --max-steps 0
  has_column points 65536
done
refuses 'holds f16, but the results are bf16' judge brain halves/out.npy
expect 0 dump neg --dtype e5m2 --out e5m2
elsewhere 'x ^ 0x80' e5m2/out.npy '<f1' e5m2/x.npy
expect 0 judge e5m2 --max-steps 0
expect 0 dump neg --dtype e4m3 --out e4m3
refuses 'holds e5m2, but the results are e4m3' judge e4m3 e5m2/out.npy

# tf32 travels in a float, whose low bits must be zero.
expect 0 dump fabs --dtype tf32 --range 1:2 --out tensor
elsewhere x tensor/out.npy '<f4' tensor/x.npy
expect 0 judge tensor --max-steps 0
elsewhere 'x + 2**-20' tensor/out.npy '<f4' tensor/x.npy
refuses 'is not a value of tf32' judge tensor

# Two arguments, as big-endian raw bits.
expect 0 dump atan2 --samples 2^15 --encoding raw-be --out pairs
elsewhere 'atan2f(x, y)' pairs/out.bin '>f4' 'pairs/x.bin:>f4' 'pairs/y.bin:>f4'
expect 0 run atan2 --samples 2^15 --expr 'atan2f(x, y)' --out pairs-row
expect 0 judge pairs
same_row pairs-row

# Integers: no input traps, and a wider dtype will do.
expect 0 dump floor_divide --dtype i8 --out whole
elsewhere 'x // y' whole/out.npy '<i8' whole/x.npy whole/y.npy
expect 0 judge whole
has_column verdict pass
has_column points $((256 * 255 - 1))

# Two results, in a file each or stacked in one.
expect 0 dump sincos --samples 2^12 --range -9:9 --out both
expect 0 run sincos --samples 2^12 --range -9:9 --expr 'out0 = sinf(x), out1 = cosf(x)' --out both-row
elsewhere 'sinf(x)' both/out0.npy '<f4' both/x.npy
elsewhere 'cosf(x)' both/out1.npy '<f4' both/x.npy
elsewhere 'sinf(x), cosf(x)' stacked.npy '<f4' both/x.npy
expect 0 judge both
same_row both-row
expect 0 judge both stacked.npy
same_row both-row
refuses "cannot hold the function's 2 results" judge both both/out0.npy

# The folder has its own copy of a list, and may move.
printf '%s\n' 0.1 -0 nan -inf 1e-45 >list.txt
expect 0 dump exp --inputs list.txt --out listed
expect 0 run exp --inputs list.txt --out listed-row
rm list.txt
mv listed moved
elsewhere 'expf(x)' moved/out.npy '<f4' moved/x.npy
expect 0 judge moved
same_row listed-row
