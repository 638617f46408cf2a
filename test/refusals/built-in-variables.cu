// Clang's threadIdx is not the uint3 that nvcc has.
// RUN: %{propose} %s --allow=all --checks=-*,regfix-dynamic-index,regfix-device-printf -- %{sm90} 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='fix (unmeasured)'
#include <cstdio>

// Clang calls the template from 'large', and nvcc the overload. A chain of 18 would miss two elements.
template <class Index> __device__ float pick(const Index &, const float *p, int) { return p[0]; }
__device__ float pick(const uint3 &, const float *p, int j) { return p[j]; }
__global__ void small(float *out, const int *j) {
  float a[18] = {};
  // CHECK: :[[@LINE-1]]:{{.*}} no fix
  a[j[0]] = 1;
  uint3 thread = threadIdx;
  *out = pick(thread, a, j[1]);
}
__global__ void large(float *out) {
  const float b[20] = {out[1], out[2]};
  *out = pick(threadIdx, b, out[3]);
}

__device__ const auto &counted(int *count) { return atomicAdd(count, 1), threadIdx; }
__global__ void tally(int *count) {
  printf("%u\n", counted(count).x);
  // CHECK: :[[@LINE-1]]:{{.*}} no fix: an argument has side effects
  printf("%u\n", threadIdx.x);
  // CHECK: :[[@LINE-1]]:{{.*}} fix (unmeasured): print only when
}
