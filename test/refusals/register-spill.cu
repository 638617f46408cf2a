// Only a build shows that a kernel spills.
// DEFINE: %{measure} = cuda-regfix %s --explain-only --allow=all --checks=-*,regfix-register-spill
// RUN: %{measure} -- %{sm90} | FileCheck %s --check-prefix=WHY
// RUN: %{measure} -- %{sm90} -DONE_KERNEL -rdc=true | FileCheck %s --check-prefix=RDC
// RUN: %{measure} --nvcc=%S/Inputs/nvcc-as-12.sh -- %{sm90} -DONE_KERNEL | FileCheck %s --check-prefix=OLD
#define KERNEL __global__ void __maxnreg__(24)

// Volatile accesses keep their order, so all values are alive at once.
template <int N = 32> __device__ __forceinline__ void reverse(volatile int *v) {
  int held[N];
#pragma unroll
  for (int k = 0; k < N; ++k) held[k] = v[k];
#pragma unroll
  for (int k = 0; k < N; ++k) v[k] = held[N - 1 - k];
}

KERNEL dynamic(int *v) { reverse(v); }
// WHY-DAG: :[[@LINE-1]]:{{.*}} no fix: spilling to shared memory is not allowed with dynamic shared memory
// RDC: :[[@LINE-2]]:{{.*}} no fix: spilling to shared memory is not allowed with -rdc or -G
// OLD: :[[@LINE-3]]:{{.*}} no fix: spilling to shared memory needs CUDA 13 and sm_75
void launch(int *v) { dynamic<<<1, 1, 64>>>(v); }

#ifndef ONE_KERNEL
KERNEL indirect(int *v, void (*done)()) { reverse(v); done(); }
// WHY-DAG: :[[@LINE-1]]:{{.*}} no fix: spilling to shared memory is not allowed with recursion or indirect calls

KERNEL unbounded(int *v) { reverse(v); }
// WHY-DAG: :[[@LINE-1]]:{{.*}} no fix: spilling to shared memory needs __launch_bounds__

__global__ void __launch_bounds__(256, 8) by_address(int *v) { reverse(v); }
// WHY-DAG: :[[@LINE-1]]:{{.*}} no fix: {{.*}}other than in a direct launch
void cooperate(void **arguments) { cudaLaunchCooperativeKernel((void *)by_address, 1, 256, arguments); }

KERNEL already(int *v) {
  // WHY-DAG: :[[@LINE-1]]:{{.*}} no fix: it spills to shared memory already
#if __CUDACC_VER_MAJOR__ >= 13
  asm volatile(".pragma \"enable_smem_spilling\";");
#endif
  reverse<96>(v);
}
#endif
