#!/bin/sh
# run-unguarded.sh FOLDER FLAG...: fixes each program that results.tsv lists,
# builds it with its own flags and with those of its other build, and compares
# each result line with that of the original.
set -eu
cd "$1"
shift
tab=$(printf '\t')
build() {
  program=$1
  shift
  find . -name "*.cu" -o -name "*.cpp" | xargs nvcc -std=c++17 -O3 -arch=sm_90 "$@" -o "$program"
}
# shellcheck disable=SC2086 # Each column is a list of flags.
while IFS=$tab read -r name flags other _; do
  (
    cd "$name"
    flags=${flags#-} other=${other#-}
    flags=${flags:+-$flags} other=${other:+-$other}
    build original $flags
    cuda-regfix ./*.cu --fix "$@" -- -std=c++17 -O3 -arch=sm_90 $flags >log
    build fixed $flags
    build fixed-other $flags $other
  ) &
done <results.tsv
wait
while IFS=$tab read -r name _ _ expected; do
  test "$("$name/fixed")" = "$("$name/original")" || echo "$name differs"
  test "$("$name/fixed-other")" = "$expected" || echo "$name differs in its other build"
done <results.tsv >failures.txt
diff /dev/null failures.txt
echo "$(wc -l <results.tsv) programs print their result line"
