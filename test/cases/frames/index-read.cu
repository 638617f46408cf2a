// Prices each parcel from its weight and one of four delivery zones.
#include <cuda_runtime.h>

__global__ void price_parcels(const double* weight, const int* zone, double* price, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  double w = weight[i];
  double tariff[4];
  tariff[0] = 2.0 + 0.5 * w;
  tariff[1] = 3.5 + 0.75 * w;
  tariff[2] = 6.0 + w * w;
  tariff[3] = 9.0 + 2.5 * w;
  int z = zone[i];
  price[i] = tariff[z];
}

void run_price_parcels(const double* weight, const int* zone, double* price, int n) {
  int threads = 128;
  int blocks = (n + threads - 1) / threads;
  price_parcels<<<blocks, threads>>>(weight, zone, price, n);
}

// RUN: cp %s %t.cu
// RUN: cuda-regfix %t.cu --fix --format=json -- %{sm90} > %t.json
// RUN: %{python} %S/../Inputs/ledger.py < %t.json | FileCheck %s
// CHECK: frame 32 -> 0,
// CHECK: {{^[0-9]+}} local-object tariff
