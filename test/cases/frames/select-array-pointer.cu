// Interpolates each keyframe track with either smooth or sharp blending weights.
#include <cuda_runtime.h>

__global__ void sample_tracks(const double* keys, const double* phase, const int* smooth, double* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  double t = phase[i], u = 1.0 - t;
  double soft[4] = {u * u * u, 3.0 * u * u * t, 3.0 * u * t * t, t * t * t};
  double sharp[4] = {0.0, u, t, 0.0};
  const double* weight = smooth[i] ? soft : sharp;
  double value = 0.0;
  for (int k = 0; k < 4; ++k) value += weight[k] * keys[k * n + i];
  out[i] = value;
}

void run_sample_tracks(const double* keys, const double* phase, const int* smooth, double* out, int n) {
  int threads = 128;
  int blocks = (n + threads - 1) / threads;
  sample_tracks<<<blocks, threads>>>(keys, phase, smooth, out, n);
}

// RUN: cp %s %t.cu
// RUN: cuda-regfix %t.cu --fix --format=json -- %{sm90} > %t.json
// RUN: %{python} %S/../Inputs/ledger.py < %t.json | FileCheck %s
// CHECK: frame 64 -> 0,
// CHECK: {{^[0-9]+}} local-object sharp
