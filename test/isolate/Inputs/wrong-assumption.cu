// Stands in for a fault of the compiler: no probe explains why one routine of
// five goes wrong when it is optimised.
#include <cstdio>

__device__ int doubled(int x) { return 2 * x; }
__device__ int shifted(int x) { return x + 3; }

__device__ int clamped(int x) {
  __builtin_assume(x < 10);
  return x < 10 ? x : 10;
}

__device__ int squared(int x) { return x * x; }

__global__ void harmless(int *value) { *value += 1; }
__global__ void chain(int *value) { *value = squared(clamped(shifted(doubled(*value)))); }

int main() {
  int *value;
  cudaMallocManaged(&value, sizeof *value);
  *value = 20;
  harmless<<<1, 1>>>(value);
  chain<<<1, 1>>>(value);
  cudaDeviceSynchronize();
  printf("result %d\n", *value);
  return *value != 100;
}
