// Splits each duration in seconds into hours, minutes and seconds.
#include <cuda_runtime.h>

extern __device__ void split_duration(int total, int* hours, int* minutes, int* seconds);

__global__ void to_clock(const int* duration, int* clock, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  int h, m, s;
  split_duration(duration[i], &h, &m, &s);
  clock[i] = h * 10000 + m * 100 + s;
}

void run_to_clock(const int* duration, int* clock, int n) {
  to_clock<<<(n + 127) / 128, 128>>>(duration, clock, n);
}

#ifdef DURATION_LIBRARY
__device__ void split_duration(int total, int* hours, int* minutes, int* seconds) {
  *hours = total / 3600;
  *minutes = total / 60 % 60;
  *seconds = total % 60;
}
#endif

// RUN: cp %s %t.cu
// RUN: cuda-regfix %t.cu --fix --format=json -- %{sm90} -rdc=true > %t.json
// RUN: %{python} %S/../Inputs/ledger.py < %t.json | FileCheck %s
// CHECK: frame 16 -> 16,
// CHECK: {{^[0-9]+}} local-object h
