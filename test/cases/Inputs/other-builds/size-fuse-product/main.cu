// Computes compound growth less the principal.
#include "util.h"
#include "crowd.cuh"
__global__ void k(const float *x, float *y, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float t[96];
  for (int j = 0; j < n; ++j) t[j] = x[i * 16 + j];
  float p = 1;
  for (int j = 0; j < n; ++j) p *= 1 + t[n - 1 - j] / 4096;
  y[i] = p - 1;
}
int main(int argc, char **) {
  float *x = device_input<float>(32768), *y = device_zeros<float>(1024);
  int *v = device_input<int>(262144);
  bool rare = argc > 1;
  k<<<4, 256>>>(x, y, 6);
  return report(y, 1024);
}
