// Sums the energy of two partly filled batches of readings on every pass.
#include <cuda_runtime.h>

__global__ void __launch_bounds__(1024, 2) energy(const float* in, float* out, int passes, int used) {
  int t = threadIdx.x;
  int pass, j;
  float first[24], second[24];
  float sum = 0;
  for (pass = 0; pass < passes; pass++) {
#pragma unroll
    for (j = 0; j < 24; j++)
      if (j < used) first[j] = in[pass * 24 + j + t];
    __syncthreads();
#pragma unroll
    for (j = 0; j < 24; j++)
      if (j < used) sum += first[j] * first[j];
#pragma unroll
    for (j = 0; j < 24; j++)
      if (j < used) second[j] = in[pass * 24 + j + t + (int)sum];
    __syncthreads();
#pragma unroll
    for (j = 0; j < 24; j++)
      if (j < used) sum += second[j] * second[j];
  }
  out[t] = sum;
}

void run_energy(const float* in, float* out, int passes, int used) {
  energy<<<1, 1024>>>(in, out, passes, used);
}

// RUN: cp %s %t.cu
// RUN: cuda-regfix %t.cu --fix --format=json '--checks=-*,regfix-variable-scope' -- %{sm90} > %t.json
// RUN: %{python} %S/../Inputs/ledger.py < %t.json | FileCheck %s
// CHECK: frame 224 -> 8,
// CHECK: {{^[0-9]+}} spill
