// Solves one 3x3 mixing system per paint batch by elimination with row pivoting.
#include <cuda_runtime.h>

__global__ void solve_mix(const double* systems, double* shares, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  double m[3][4];
  for (int r = 0; r < 3; ++r)
    for (int c = 0; c < 4; ++c) m[r][c] = systems[(r * 4 + c) * n + i];
#pragma unroll
  for (int k = 0; k < 3; ++k) {
    int pivot = k;
    double largest = fabs(m[k][k]);
    for (int r = k + 1; r < 3; ++r)
      if (fabs(m[r][k]) > largest) { largest = fabs(m[r][k]); pivot = r; }
    for (int c = 0; c < 4; ++c) {
      double held = m[k][c];
      m[k][c] = m[pivot][c];
      m[pivot][c] = held;
    }
    for (int r = 0; r < 3; ++r) {
      if (r == k) continue;
      double f = m[r][k] / m[k][k];
      for (int c = 0; c < 4; ++c) m[r][c] -= f * m[k][c];
    }
  }
  for (int r = 0; r < 3; ++r) shares[r * n + i] = m[r][3] / m[r][r];
}

void run_solve_mix(const double* systems, double* shares, int n) {
  solve_mix<<<(n + 127) / 128, 128>>>(systems, shares, n);
}

// RUN: cp %s %t.cu
// RUN: cuda-regfix %t.cu --fix --format=json -- %{sm90} > %t.json
// RUN: %{python} %S/../Inputs/ledger.py < %t.json | FileCheck %s
// CHECK: frame 96 -> 0,
// CHECK: {{^[0-9]+}} local-object m
