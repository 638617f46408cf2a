// Adds a window of samples to each running total.
#include <cuda_runtime.h>

constexpr int kCount = 1 << 20;

__constant__ const float* c_samples;
__constant__ float* c_totals;

__device__ void add_window(int t) {
  for (int i = 0; i < 32; ++i) c_totals[t] += c_samples[(t + 32 * i) % kCount];
}

__global__ void accumulate() { add_window(blockIdx.x * blockDim.x + threadIdx.x); }

void run_accumulate(const float* host_samples, float* host_totals) {
  float *samples, *totals;
  cudaMalloc(&samples, kCount * sizeof(float));
  cudaMalloc(&totals, kCount * sizeof(float));
  cudaMemcpy(samples, host_samples, kCount * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemset(totals, 0, kCount * sizeof(float));
  cudaMemcpyToSymbol(c_samples, &samples, sizeof samples);
  cudaMemcpyToSymbol(c_totals, &totals, sizeof totals);
  accumulate<<<kCount / 128, 128>>>();
  cudaMemcpy(host_totals, totals, kCount * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(samples);
  cudaFree(totals);
}

// RUN: cp %s %t.cu
// RUN: cuda-regfix %t.cu --fix --format=json -- %{sm90} > %t.json
// RUN: %{python} %S/../Inputs/ledger.py < %t.json | FileCheck %s
// CHECK: frame 0 -> 0, read-only loads 0 -> 32, stores 32 -> 1
