// Converts raw thermometer counts to degrees and warns about readings that are out of range.
#include <cuda_runtime.h>
#include <cstdio>

__global__ void to_celsius(const int* raw, float* celsius, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  int count = raw[i];
  float degrees = 0.0625f * count - 55.f;
  if (count > 4095) {
    printf("probe %d: count %d gives %f\n", i, count, degrees);
    degrees = 0.f;
  }
  celsius[i] = degrees;
}

void run_to_celsius(const int* raw, float* celsius, int n) {
  int threads = 128;
  int blocks = (n + threads - 1) / threads;
  to_celsius<<<blocks, threads>>>(raw, celsius, n);
}

// RUN: cp %s %t.cu
// RUN: cuda-regfix %t.cu --fix --format=json '--allow=output' -- %{sm90} > %t.json
// RUN: %{python} %S/../Inputs/ledger.py < %t.json | FileCheck %s
// CHECK: frame 16 -> 0,
// CHECK: {{^[0-9]+}} printf
