"""The text that surrounds the cases in each file of a program.

The tool puts its helpers ahead of a file's first device function. So each file starts with
one that belongs to no case, and a change to the text of a case is a rewrite of that case.
"""

import re

HEADS = {
    "portable.h": """\
#pragma once
#include <stddef.h>
#include <stdio.h>

#ifdef __CUDACC__
#define HD __host__ __device__
#else
#define HD
#endif
#define AT(array, at) array[at]
#define SAME(...) __VA_ARGS__

typedef signed char i8;
typedef unsigned char u8;
typedef unsigned short u16;
typedef long long i64;
typedef unsigned long long u64;
struct Pair { unsigned first, second; };
struct Record { unsigned tag; unsigned items[4]; };

// The words are compared by their hash, the reals one by one.
struct Result { unsigned words[1024]; double reals[32]; };
typedef void Run(unsigned *out, const unsigned *in, int n);
int execute(Run *run, int n, Result &result);
void note(unsigned word);
int unknown(int number);

HD constexpr unsigned scrambled(unsigned word) { return (word ^ word >> 15) * 2246822519u; }
""",
    "device.cuh": """\
#pragma once
#include <array>
#include <utility>

#include "portable.h"

#define THREAD ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x)
#define LAUNCH(kernel, block, ...) kernel<<<1, block>>>(__VA_ARGS__)

__host__ __device__ __forceinline__ unsigned next(unsigned &state) {
  state = state * 1664525u + 1013904223u;
  return state >> 8;
}
__host__ __device__ __forceinline__ void bump(unsigned *place) { *place += 3; }
__device__ __forceinline__ void meet() { asm volatile("bar.sync 0;" ::: "memory"); }
void fill(unsigned *to, const unsigned *from);
""",
    "kernels.cu": """\
#include "device.cuh"

__device__ __forceinline__ double *reals(unsigned *out) { return (double *)(out + 1024); }

void fill(unsigned *to, const unsigned *from) {
  cudaMemcpy(to, from, sizeof Result().words, cudaMemcpyDeviceToDevice);
}

// Returns the error of the launches, or a negative one if the GPU is of no further use.
int execute(Run *run, int n, Result &result) {
  static unsigned *out, *in, input[2048];
  if (!out) {
    for (unsigned at = 0; at < 2048; ++at)
      input[at] = scrambled(scrambled(at + 1)) ^ scrambled(at + 9) >> 13;
    if (cudaMalloc(&out, sizeof result) || cudaMalloc(&in, sizeof input))
      return -cudaGetLastError();
    cudaMemcpy(in, input, sizeof input, cudaMemcpyHostToDevice);
  }
  cudaMemset(out, 0, sizeof result);
  run(out, in, n);
  const int refused = cudaGetLastError();
  const int fault = cudaMemcpy(&result, out, sizeof result, cudaMemcpyDeviceToHost);
  return fault ? -fault : refused;
}
""",
    "launches.cu": '#include "device.cuh"\n\n__device__ __forceinline__ void first_here() {}\n',
    "wide.cuh": "#pragma once\n",
    "host.cpp": '#include <stdlib.h>\n#include <unistd.h>\n\n#include "portable.h"\n',
}
# The names of the variables in the tool's helpers.
MACROS = "".join(f"#define {name} 1\n" for name in
                 ["element", "column", "change", "turns", "whole", "padding", "row"])
LIBRARY = "#include <algorithm>\n#include <cuda/std/array>\n"
SKIPPED_HEADER = '#ifdef WIDE\n#include "wide.cuh"\n#endif\n'
MAIN = """\
static unsigned hash;
void note(unsigned word) { hash = scrambled(hash) + word; }
int unknown(int number) { return number; }

// Runs the cases from a given number on, so that a run can go on after one that faults.
int main(int argc, char **argv) {
  for (auto [number, run] : cases) {
    if (argc > 1 && number < atoi(argv[1]))
      continue;
    alarm(30); // A wrong rewrite can make a loop endless.
    Result result = {};
    hash = 0;
    const int error = execute(run, argc > 9 ? argc : 5, result);
    for (unsigned word : result.words)
      note(word);
    printf("result %d %d %08x", number, error, hash);
    for (double real : result.reals)
      printf(" %.17g", real);
    printf("\\n");
    fflush(stdout);
    if (error < 0)
      return 1;
  }
}
"""
MARK = re.compile(r"^// (?:case (\d+):.*|end of the cases)\n", re.M)


def assemble(cases, features):
    """The text of each file."""
    texts = dict(HEADS)
    if "library" in features:
        texts["device.cuh"] += LIBRARY
    if "macros" in features:
        texts["device.cuh"] += MACROS
    for case in cases:
        for file, text in case.parts.items():
            texts[file] += f"\n// case {case.number}: {case.kind.name}\n\n{text}"
    for file in texts:
        texts[file] += "\n// end of the cases\n\n"
    texts["host.cpp"] += (
        "".join(f"Run run{case.suffix};\n" for case in cases)
        + "const struct { int number; Run *run; } cases[] = {\n"
        + "".join(f"  {{{case.number}, run{case.suffix}}},\n" for case in cases) + "};\n\n" + MAIN)
    if "skipped-header" in features:
        texts["kernels.cu"] += SKIPPED_HEADER
    else:
        del texts["wide.cuh"]
    if "second" not in features:
        del texts["launches.cu"]
    return texts


def lines_by_case(text):
    """Each line of a file, rewritten or not, with the number of its case or None."""
    number = None
    for line in text.splitlines(keepends=True):
        if mark := MARK.match(line):
            number = int(mark[1]) if mark[1] else None
        yield number, line
