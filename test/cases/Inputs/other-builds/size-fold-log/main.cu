// Normalises a weighted sum by a function of its length.
#include "util.h"
#include "crowd.cuh"
__global__ void k(const float *x, float *y, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float t[96];
  for (int j = 0; j < n; ++j) t[j] = x[i * 16 + j];
  float s = 0;
  for (int j = 0; j < n; ++j) s += t[n - 1 - j] * t[j];
  y[i] = s * __logf(n);
}
int main(int argc, char **) {
  float *x = device_input<float>(32768), *y = device_zeros<float>(1024);
  int *v = device_input<int>(262144);
  bool rare = argc > 1;
  k<<<4, 256>>>(x, y, 7);
  return report(y, 1024);
}
