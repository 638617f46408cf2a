// Computes where the tip of each clock hand is from the fraction of a turn it has made.
#include <cuda_runtime.h>

__global__ void hand_tips(const double* turns, const double* length, double* x, double* y, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  double fraction = turns[i] - floor(turns[i]);
  double angle = 6.283185307179586 * fraction;
  double s, c;
  sincos(angle, &s, &c);
  x[i] = length[i] * s;
  y[i] = length[i] * c;
}

void run_hand_tips(const double* turns, const double* length, double* x, double* y, int n) {
  int threads = 128;
  int blocks = (n + threads - 1) / threads;
  if (blocks == 0) return;
  hand_tips<<<blocks, threads>>>(turns, length, x, y, n);
}

// RUN: cp %s %t.cu
// RUN: cuda-regfix %t.cu --fix --format=json -- %{sm90} > %t.json
// RUN: %{python} %S/../Inputs/ledger.py < %t.json | FileCheck %s
// CHECK: frame 40 -> 0,
// CHECK: {{^[0-9]+}} trig-slow-path
