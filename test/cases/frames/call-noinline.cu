// Advances each savings account by a number of months of interest and deposits.
#include <cuda_runtime.h>

struct Account {
  float balance, interest_paid, rate;
};

__device__ __noinline__ void close_month(Account& a, float deposit) {
  float interest = a.balance * a.rate;
  a.interest_paid += interest;
  a.balance += interest + deposit;
}

__global__ void project(const float* opening, const float* deposit, float* out, int n, int months) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  Account a{opening[i], 0.f, 0.004f};
  for (int m = 0; m < months; ++m) close_month(a, deposit[m * n + i]);
  out[2 * i] = a.balance;
  out[2 * i + 1] = a.interest_paid;
}

void run_project(const float* opening, const float* deposit, float* out, int n, int months) {
  project<<<(n + 127) / 128, 128>>>(opening, deposit, out, n, months);
}

// RUN: cp %s %t.cu
// RUN: cuda-regfix %t.cu --fix --format=json '--allow=tuning' -- %{sm90} > %t.json
// RUN: %{python} %S/../Inputs/ledger.py < %t.json | FileCheck %s
// CHECK: frame 16 -> 0,
// CHECK: {{^[0-9]+}} local-object a
