// Smaller blocks would leave a grid that is not whole clusters.
// RUN: sed 's/ CLUSTERS mix/ mix/' %s > %t.plain.cu && sed 's/ CLUSTERS mix/ __cluster_dims__(2) mix/' %s > %t.spelled.cu
// DEFINE: %{on} = cuda-regfix --checks=-*,regfix-register-spill
// RUN: %{on} %t.plain.cu -- %{sm90} | grep 'would try to lower'
// RUN: %{on} %t.spelled.cu -- %{sm90} | FileCheck %s --implicit-check-not='try to lower'
// RUN: %{on} %s -- %{sm90} '-DCLUSTERS=__cluster_dims__(2)' | FileCheck %s --implicit-check-not='try to lower'
// CHECK: spills registers
constexpr int kThreads = 1024;
__global__ void __launch_bounds__(kThreads) CLUSTERS mix(float *v, int n) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  if (id >= n) return;
  float a[72];
#pragma unroll
  for (int j = 0; j < 72; j++) a[j] = v[id + j * n];
  for (int pass = 0; pass < n; pass++)
#pragma unroll
    for (int j = 0; j < 72; j++) a[j] = a[j] * a[(j + 7) % 72] + a[(j + 13) % 72];
#pragma unroll
  for (int j = 0; j < 72; j++) v[id + j * n] = a[j];
}
void run(float *v, int n) { mix<<<(n + kThreads - 1) / kThreads, kThreads>>>(v, n); }
