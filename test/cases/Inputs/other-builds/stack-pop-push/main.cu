// Evaluates a small stack program.
#include "util.h"
#include "crowd.cuh"
__global__ void k(const float *x, float *y, int *v, bool rare) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int u = v[i];
  int s[6] = {}, t = 0;
  for (int j = 0; j < 6; ++j) {
    s[t++] = v[i + j];
    if (t > 1 && s[t - 1] & 1) { --t; s[t - 1] -= s[t]; }
  }
  y[i] = s[t - 1];
}

int main(int argc, char **) {
  float *x = device_input<float>(32768), *y = device_zeros<float>(1024);
  int *v = device_input<int>(262144);
  bool rare = argc > 1;
  k<<<4, 256>>>(x, y, v, rare);
  return report(y, 1024);
}
