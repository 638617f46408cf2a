#!/bin/sh
# Builds each program in the folder $1 for this machine's GPU, runs it, and
# compares its result line with results.txt.
set -eu
cd "$1"
cut -d' ' -f1 results.txt |
  xargs -P 8 -I '{}' nvcc -std=c++17 -O3 -arch=native -w '{}.cu' -o '{}'
while read -r name _; do
  echo "$name $("./$name" | grep '^result')"
done <results.txt >actual.txt
diff results.txt actual.txt
echo "$(wc -l <actual.txt) programs print their result line"
