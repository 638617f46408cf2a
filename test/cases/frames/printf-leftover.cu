// Scales each sample by the gain of its channel.
#include <cuda_runtime.h>
#include <cstdio>

__device__ float scaled(const float* samples, const float* gains, int i, int channels) {
  int channel = i % channels;
  if (i == 0) printf("i=%d channel=%d gain=%f\n", i, channel, gains[channel]);
  return samples[i] * gains[channel];
}

__global__ void apply_gain(const float* samples, const float* gains, float* out, int n, int channels) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = scaled(samples, gains, i, channels);
}

void run_apply_gain(const float* samples, const float* gains, float* out, int n, int channels) {
  apply_gain<<<(n + 127) / 128, 128>>>(samples, gains, out, n, channels);
}

// RUN: cp %s %t.cu
// RUN: cuda-regfix %t.cu --fix --format=json '--allow=output' -- %{sm90} > %t.json
// RUN: %{python} %S/../Inputs/ledger.py < %t.json | FileCheck %s
// CHECK: frame 16 -> 0,
// CHECK: {{^[0-9]+}} printf
