// The source of the seeds: a local array in a callee, and a printf in a loop.
#include <cstdio>

__device__ __noinline__ int pick(int i) {
  int table[4] = {i, 2 * i, i * i, 7};
  return table[i & 3];
}

__device__ __forceinline__ void show(int v) { printf("%d\n", v); }

extern "C" __global__ void __launch_bounds__(64, 2) walk(int *p, int n) {
#pragma unroll 1
  for (int i = 0; i < n; ++i)
    show(pick(p[i]));
}
