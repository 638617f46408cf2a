// Bins each particle along axes that the caller chooses.
#include <cuda_runtime.h>

__global__ void assign_cells(const double *x, const double *y, const double *z, int *cell, int across, int down, int deep) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  const double position[3] = {x[i], y[i], z[i]};
  int column = int(position[across] * 4), row = int(position[down] * 8), layer = int(position[deep] * 2);
  cell[i] = (layer * 8 + row) * 4 + column;
}

// RUN: cp %s %t.cu
// RUN: cuda-regfix %t.cu --fix --format=json --checks=-regfix-shared-local -- %{sm90} > %t.json
// RUN: %{python} %S/../Inputs/ledger.py < %t.json | FileCheck %s
// CHECK: frame 24 -> 0,
// CHECK: {{^[0-9]+}} local-object position
