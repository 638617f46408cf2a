// Reads the rating that each viewer gave in a chosen week from sixteen packed one-byte ratings.
#include <cuda_runtime.h>
#include <cstdint>

__global__ void rating_in_week(const uint4* packed, const int* week, int* rating, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  uint4 history = packed[i];
  history.x &= 0x7f7f7f7fu;  // the first four weeks carry a trial flag in the top bit

  int w = week[i] & 15;
  const uint8_t* bytes = reinterpret_cast<const uint8_t*>(&history);
  rating[i] = bytes[w];
}

void run_rating_in_week(const uint4* packed, const int* week, int* rating, int n) {
  int threads = 128;
  int blocks = (n + threads - 1) / threads;
  rating_in_week<<<blocks, threads>>>(packed, week, rating, n);
}

// RUN: cp %s %t.cu
// RUN: cuda-regfix %t.cu --fix --format=json -- %{sm90} > %t.json
// RUN: %{python} %S/../Inputs/ledger.py < %t.json | FileCheck %s
// CHECK: frame 16 -> 0,
// CHECK: {{^[0-9]+}} local-object history
