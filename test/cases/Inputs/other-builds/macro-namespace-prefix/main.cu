// Runs the tuned or the reference kernel.
#include "util.h"
#include "crowd.cuh"
__global__ void k(const float *x, float *y, int *v, bool rare) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (rare) {
    crowd<64>(v + i * 128);
  }
  y[i] += x[i];
}
namespace ref {
__global__ void k(const float *x, float *y, int *v, bool rare) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  y[i] = x[i];
}
}
#ifdef REF
#define RUN(...) ref::__VA_ARGS__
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
