// Totals each customer's purchases in six spending categories.
#include <cuda_runtime.h>

constexpr int kCategories = 6;

__global__ void total_spending(const float* amount, const int* category, float* totals,
                               int customers, int purchases) {
  int c = blockIdx.x * blockDim.x + threadIdx.x;
  if (c >= customers) return;
  float sum[kCategories] = {};
  for (int p = 0; p < purchases; ++p) {
    int at = p * customers + c;
    sum[category[at]] += amount[at];
  }
  for (int k = 0; k < kCategories; ++k) totals[k * customers + c] = sum[k];
}

void run_total_spending(const float* amount, const int* category, float* totals,
                        int customers, int purchases) {
  total_spending<<<(customers + 127) / 128, 128>>>(amount, category, totals, customers, purchases);
}

// RUN: cp %s %t.cu
// RUN: cuda-regfix %t.cu --fix --format=json -- %{sm90} > %t.json
// RUN: %{python} %S/../Inputs/ledger.py < %t.json | FileCheck %s
// CHECK: frame 24 -> 0,
// CHECK: {{^[0-9]+}} local-object sum
