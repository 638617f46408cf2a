// Accumulates the 7x7 cross-products of two groups of market indicators over many days.
#include <cuda_runtime.h>

constexpr int kSide = 7;

__global__ void __launch_bounds__(256, 8)
cross_products(const float* left, const float* right, float* out, int n, int days) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float sum[kSide][kSide] = {};
  for (int d = 0; d < days; ++d) {
#pragma unroll
    for (int a = 0; a < kSide; ++a)
#pragma unroll
      for (int b = 0; b < kSide; ++b)
        sum[a][b] += left[(d * kSide + a) * n + i] * right[(d * kSide + b) * n + i];
  }
#pragma unroll
  for (int k = 0; k < kSide * kSide; ++k) out[k * n + i] = sum[k / kSide][k % kSide];
}

void run_cross_products(const float* left, const float* right, float* out, int n, int days) {
  cross_products<<<(n + 255) / 256, 256>>>(left, right, out, n, days);
}

// RUN: cp %s %t.cu
// RUN: cuda-regfix %t.cu --fix --format=json '--allow=tuning' -- %{sm90} > %t.json
// RUN: %{python} %S/../Inputs/ledger.py < %t.json | FileCheck %s
// CHECK: frame 192 -> 0,
// CHECK: {{^[0-9]+}} spill
