// Runs a kernel of the chosen back end.
#include "util.h"
#include "crowd.cuh"
namespace tuned {
__global__ void k(const float *x, float *y, int *v, bool rare) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (rare) {
    crowd<64>(v + i * 128);
  }
  y[i] += x[i];
}
}
namespace ref {
__global__ void k(const float *x, float *y, int *v, bool rare) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  y[i] = x[i];
}
}
#ifndef BACKEND
#define BACKEND tuned
#endif
#define RUN(...) do { using namespace BACKEND; __VA_ARGS__; } while (0)
int main(int argc, char **) {
  float *x = device_input<float>(32768), *y = device_zeros<float>(1024);
  int *v = device_input<int>(262144);
  bool rare = argc > 1;
  RUN(k<<<4, 256>>>(x, y, v, rare));
  return report(y, 1024);
}
