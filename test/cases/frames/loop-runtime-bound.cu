// Rescales each student's marks, at most eight of them, so that they add up to one.
#include <cuda_runtime.h>

constexpr int kMaxMarks = 8;

__global__ void share_of_total(const float* marks, float* share, int students, int count) {
  int s = blockIdx.x * blockDim.x + threadIdx.x;
  if (s >= students) return;
  float mine[kMaxMarks];
  float total = 0.f;
  for (int m = 0; m < count; ++m) {
    mine[m] = marks[m * students + s];
    total += mine[m];
  }
  for (int m = 0; m < count; ++m) {
    share[m * students + s] = mine[m] / total;
  }
}

void run_share_of_total(const float* marks, float* share, int students, int count) {
  share_of_total<<<(students + 127) / 128, 128>>>(marks, share, students, count);
}

// RUN: cp %s %t.cu
// RUN: cuda-regfix %t.cu --fix --format=json -- %{sm90} > %t.json
// RUN: %{python} %S/../Inputs/ledger.py < %t.json | FileCheck %s
// CHECK: frame 32 -> 0,
// CHECK: {{^[0-9]+}} local-object mine
