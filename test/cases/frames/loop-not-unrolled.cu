// Computes the relative response of 32 optical filters to each lamp's spectrum.
#include <cuda_runtime.h>

constexpr int kFilters = 32;

__device__ float response(float peak, float width, int filter) {
  float sum = 0.f;
  for (int line = 0; line < 12; ++line) {
    float d = (peak + 0.125f * line - 0.25f * filter) / width;
    sum += expf(-d * d) / (1.f + logf(2.f + d * d));
  }
  return sum;
}

__global__ void filter_bank(const float* peak, const float* width, float* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float p = peak[i], w = width[i], total = 0.f;
  float level[kFilters];
  for (int f = 0; f < kFilters; ++f) {
    level[f] = response(p, w, f);
    total += level[f];
  }
  for (int f = 0; f < kFilters; ++f) out[f * n + i] = level[f] / total;
}

void run_filter_bank(const float* peak, const float* width, float* out, int n) {
  filter_bank<<<(n + 127) / 128, 128>>>(peak, width, out, n);
}

// RUN: cp %s %t.cu
// RUN: cuda-regfix %t.cu --fix --format=json -- %{sm90} > %t.json
// RUN: %{python} %S/../Inputs/ledger.py < %t.json | FileCheck %s
// CHECK: frame 128 -> 0,
// CHECK: {{^[0-9]+}} local-object level
