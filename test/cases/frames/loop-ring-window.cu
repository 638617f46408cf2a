// Extends each seed with a lagged recurrence and keeps the last value.
#include <cuda_runtime.h>
#include <cstdint>

constexpr int kTerms = 256;

__global__ void lagged_sequence(const uint32_t* seed, uint32_t* last, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  uint32_t term[kTerms];
  for (int t = 0; t < 8; ++t) term[t] = seed[t * n + i];
  for (int t = 8; t < kTerms; ++t) {
    uint32_t lag = 1 + (term[t - 1] & 7);
    term[t] = term[t - lag] * 2654435761u + (term[t - 8] >> 3);
  }
  last[i] = term[kTerms - 1];
}

void run_lagged_sequence(const uint32_t* seed, uint32_t* last, int n) {
  lagged_sequence<<<(n + 127) / 128, 128>>>(seed, last, n);
}

// RUN: cp %s %t.cu
// RUN: cuda-regfix %t.cu --fix --format=json -- %{sm90} > %t.json
// RUN: %{python} %S/../Inputs/ledger.py < %t.json | FileCheck %s
// CHECK: frame 1024 -> 1024,
// CHECK: {{^[0-9]+}} local-object term
