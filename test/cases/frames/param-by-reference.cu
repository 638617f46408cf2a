// Computes the income tax owed on each salary from a table of brackets.
#include <cuda_runtime.h>

struct TaxTable {
  int brackets;
  float floor[16];
  float rate[16];
};

__device__ __noinline__ float tax_for(const TaxTable& table, float income) {
  float owed = 0.f;
  for (int b = 0; b < table.brackets; ++b)
    owed += table.rate[b] * fmaxf(income - table.floor[b], 0.f);
  return owed;
}

__global__ void assess(TaxTable table, const float* income, float* owed, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) owed[i] = tax_for(table, income[i]);
}

void run_assess(const TaxTable& table, const float* income, float* owed, int n) {
  assess<<<(n + 127) / 128, 128>>>(table, income, owed, n);
}

// RUN: cp %s %t.cu
// RUN: cuda-regfix %t.cu --fix --format=json -- %{sm90} > %t.json
// RUN: %{python} %S/../Inputs/ledger.py < %t.json | FileCheck %s
// CHECK: frame 136 -> 0,
// CHECK: {{^[0-9]+}} parameter-copy table
