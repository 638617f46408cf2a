// Two kernels declare the same dynamic array, and the first one's body becomes a template.
// RUN: cuda-regfix %s --diff --no-measure --checks=-*,regfix-shared-local -- %{sm90} | FileCheck %s

__global__ void first(int *v) {
  extern __shared__ int staged[];
  int a[8] = {};
  *v = a[*v]++ + staged[*v];
}
// CHECK: +__global__ void __launch_bounds__(first_fast_threads) first_regfix_fast(

__global__ void second(int *v) {
  extern __shared__ int staged[];
  *v = staged[*v];
}
void launch(int *v) { first<<<1, 32, 64>>>(v); }
