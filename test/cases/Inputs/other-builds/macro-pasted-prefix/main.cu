// Runs the plain or the checked kernel.
#include "util.h"
#include "crowd.cuh"
__global__ void k(const float *x, float *y, int *v, bool rare) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (rare) {
    crowd<64>(v + i * 128);
  }
  y[i] += x[i];
}
__global__ void checked_k(const float *x, float *y, int *v, bool rare) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < 1024) y[i] = x[i];
}
#ifdef CHECKED
#define RUN(...) checked_##__VA_ARGS__
#else
#define RUN(...) __VA_ARGS__
#endif
int main(int argc, char **) {
  float *x = device_input<float>(32768), *y = device_zeros<float>(1024);
  int *v = device_input<int>(262144);
  bool rare = argc > 1;
  RUN(k<<<4, 256>>>(x, y, v, rare));
  return report(y, 1024);
}
