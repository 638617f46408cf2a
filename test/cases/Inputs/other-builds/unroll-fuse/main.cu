// Sums a short run of scaled samples backwards.
#include "util.h"
#include "crowd.cuh"
__global__ void k(const float *x, float *y, int *v, bool rare) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int u = v[i];
  float a[6], s = 0;
  int n = u % 6 + 1;
  for (int j = 0; j < n; ++j) a[j] = x[i + j] * .37f;
  for (int j = 0; j < n; ++j) s += a[j];
  y[i] = s + a[u % n];
}

int main(int argc, char **) {
  float *x = device_input<float>(32768), *y = device_zeros<float>(1024);
  int *v = device_input<int>(262144);
  bool rare = argc > 1;
  k<<<4, 256>>>(x, y, v, rare);
  return report(y, 1024);
}
