// Converts a month and day into the day of the year.
#include <cuda_runtime.h>

__device__ int days_before(int month) {
  const short start[12] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
  return start[month];
}

__global__ void day_of_year(const int* month, const int* day, int* ordinal, int n, bool leap) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  int m = month[i];
  ordinal[i] = days_before(m) + day[i] + (leap && m > 1);
}

void run_day_of_year(const int* month, const int* day, int* ordinal, int n, bool leap) {
  int threads = 128;
  int blocks = (n + threads - 1) / threads;
  day_of_year<<<blocks, threads>>>(month, day, ordinal, n, leap);
}

// RUN: cp %s %t.cu
// RUN: cuda-regfix %t.cu --fix --format=json -- %{sm90} > %t.json
// RUN: %{python} %S/../Inputs/ledger.py < %t.json | FileCheck %s
// CHECK: frame 24 -> 0,
// CHECK: {{^[0-9]+}} local-object start
