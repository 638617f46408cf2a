// Scales a shared sample and adds a bias.
#include "util.h"
#include "crowd.cuh"
template <class T> __device__ float scaled(T *p) {
  T t = *p * .37f;
  return t + 1.3f;
}
__global__ void k(const float *x, float *y, int *v, bool rare) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  __shared__ volatile float s[256];
  s[threadIdx.x] = x[i];
  y[i] = scaled(s + threadIdx.x);
}

int main(int argc, char **) {
  float *x = device_input<float>(32768), *y = device_zeros<float>(1024);
  int *v = device_input<int>(262144);
  bool rare = argc > 1;
  k<<<4, 256>>>(x, y, v, rare);
  return report(y, 1024);
}
