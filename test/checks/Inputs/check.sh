#!/bin/sh
# check.sh TEST SCRATCH CHECK [FLAG...]; lit.local.cfg says what it does.
set -eu
test=$1 copy=$2/input.cu
rm -rf "$2" && mkdir -p "$2"
# The build folder lies under our own .clang-format.
echo 'DisableFormat: true' >"$2/.clang-format"
check=$3
shift 3
fix() {
  cuda-regfix "$copy" --fix --no-measure --allow=all "--checks=-*,$check" "$@" \
    -- -std=c++17 -arch=sm_90
}

sed -E 's,^ *// (RUN|WHY|FIXED).*,,' "$test" >"$copy"
fix "$@" | FileCheck "$test" --check-prefix=WHY --implicit-check-not=remark:
FileCheck "$test" --check-prefix=FIXED <"$copy"
nvcc -std=c++17 -arch=sm_90 --expt-relaxed-constexpr -w -c "$copy" -o "$copy.o"
cp "$copy" "$copy.first"
fix "$@" >/dev/null
cmp "$copy" "$copy.first"
