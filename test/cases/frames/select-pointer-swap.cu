// Spreads heat along a ring of six rooms for a number of time steps.
#include <cuda_runtime.h>

constexpr int kRooms = 6;

__global__ void settle(const float* start, float* end, int n, int steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float first[kRooms], second[kRooms];
  float* now = first;
  float* next = second;
  for (int r = 0; r < kRooms; ++r) now[r] = start[r * n + i];
  for (int s = 0; s < steps; ++s) {
    for (int r = 0; r < kRooms; ++r)
      next[r] = 0.5f * now[r] + 0.25f * (now[(r + 1) % kRooms] + now[(r + kRooms - 1) % kRooms]);
    float* held = now;
    now = next;
    next = held;
  }
  for (int r = 0; r < kRooms; ++r) end[r * n + i] = now[r];
}

void run_settle(const float* start, float* end, int n, int steps) {
  settle<<<(n + 127) / 128, 128>>>(start, end, n, steps);
}

// RUN: cp %s %t.cu
// RUN: cuda-regfix %t.cu --fix --format=json -- %{sm90} > %t.json
// RUN: %{python} %S/../Inputs/ledger.py < %t.json | FileCheck %s
// CHECK: frame 48 -> 0,
// CHECK: {{^[0-9]+}} local-object second
