#!/bin/sh
# run-programs.sh FOLDER FLAG...: fixes each program in a subfolder with the
# flags, builds it for sm_90a, runs it, and compares its result line with
# results.txt. Some programs show their fault only in a build with -DWIDE.
set -eu
cd "$1"
shift
while read -r name _; do
  (
    cd "$name"
    cuda-regfix ./*.cu --fix "$@" -- -std=c++17 -O3 -arch=sm_90a >log
    find . -name "*.cu" -o -name "*.cpp" |
      xargs nvcc -std=c++17 -O3 -arch=sm_90a -w -DWIDE -o program
  ) &
done <results.txt
wait
while read -r name _; do
  echo "$name $("$name/program" | grep '^result')"
done <results.txt >actual.txt
diff results.txt actual.txt
echo "$(wc -l <actual.txt) programs print their result line"
