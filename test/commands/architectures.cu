// Every architecture is measured with the code that it sees.
//
// RUN: cuda-regfix --explain-only %s -- -gencode arch=compute_80,code=sm_86 \
// RUN:   '--generate-code=arch=compute_90a,code=[sm_90a,compute_90a]' | FileCheck %s
// CHECK-DAG: kernel 'count' has a 64-byte stack frame on sm_86
// CHECK-DAG: kernel 'count' has a 128-byte stack frame on sm_90a
// CHECK-DAG: 64 B: 'bins'
// CHECK-DAG: 128 B: 'bins'

constexpr int Listed[] = {__CUDA_ARCH_LIST__};
static_assert(sizeof Listed == 8 && Listed[0] == 800 && Listed[1] == 900);

__global__ void count(int *p) {
#if __CUDA_ARCH__ == 800
  int bins[16] = {};
#else
  int bins[32] = {};
#endif
  for (int i = 1; i < p[0]; ++i)
    ++bins[p[i]];
  p[0] = bins[p[1]];
}
