// The project's files see nvcc's macros, and take the branches that it takes.
// RUN: cuda-regfix %s --no-measure -- %{sm90} | FileCheck %s --implicit-check-not=remark
#include <cstdio>
#if defined(__NVCC__) && !defined(__clang__) && __CUDA_ARCH_LIST__ == 900
__device__ int as_nvcc(int i) {
  const short table[] = {1, 2, 3};
  // CHECK: warning: every thread builds its own copy of the table 'table'
  return table[i];
}
#else
#error not as nvcc sees it
#endif
