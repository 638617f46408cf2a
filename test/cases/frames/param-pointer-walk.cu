// Evaluates a sensor's calibration polynomial at each raw reading.
#include <cuda_runtime.h>

struct Polynomial {
  double coefficient[24];
  int terms;
  __host__ __device__ const double* begin() const { return coefficient; }
  __host__ __device__ const double* end() const { return coefficient + terms; }
};

__global__ void calibrate(Polynomial poly, const double* raw, double* value, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  double x = raw[i], y = 0.0;
  for (double c : poly) y = y * x + c;
  value[i] = y;
}

void run_calibrate(const Polynomial& poly, const double* raw, double* value, int n) {
  calibrate<<<(n + 127) / 128, 128>>>(poly, raw, value, n);
}

// RUN: cp %s %t.cu
// RUN: cuda-regfix %t.cu --fix --format=json -- %{sm90} > %t.json
// RUN: %{python} %S/../Inputs/ledger.py < %t.json | FileCheck %s
// CHECK: frame 200 -> 0,
// CHECK: {{^[0-9]+}} parameter-copy poly
