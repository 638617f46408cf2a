#!/bin/sh
# run-other-builds.sh FOLDER: fixes the program in FOLDER for the first line of
# its file `builds`. Each line's build must then print what the original does.
# After its `edit.sh`, the fixed program may also fail to build or to launch.
set -eu
cd "$1"
mkdir old new
find . -maxdepth 1 -type f -exec cp {} old \; -exec cp {} new \;
cp ../util.h ../crowd.cuh old && cp ../util.h ../crowd.cuh new
test -s builds || echo >builds
first=$(head -n 1 builds)
base="-std=c++17 -O3 -arch=sm_90"
# shellcheck disable=SC2046,SC2086 # These are lists of flags and files.
result() (
  cd "$1"
  nvcc $base $2 $(find . -name '*.cu' -o -name '*.cpp') -o program >log 2>&1 || exit 0
  ./program 2>&1 | grep '^result' || true
)
# shellcheck disable=SC2046,SC2086
(cd new && cuda-regfix ./*.cu --fix $(cat options 2>/dev/null) -- $base $first >report)
while IFS= read -r flags; do
  expected=$(result old "$flags")
  # A fix may cure a launch that asks for too many registers, which is error 701.
  case "$expected/$(result new "$flags")" in
  /*) ;;
  "$expected/$expected" | *"error 701/"*"error 0") continue ;;
  esac
  echo "$1 differs with '$flags'"
  exit 1
done <builds
test -f edit.sh || exit 0
(cd old && sh edit.sh)
(cd new && sh edit.sh)
case $(result new "$first") in
"" | *"error "[1-9]* | "$(result old "$first")") ;;
*) echo "$1 differs after its edit" && exit 1 ;;
esac
