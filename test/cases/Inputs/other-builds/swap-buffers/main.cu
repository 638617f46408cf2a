// Smooths three values repeatedly.
#include "util.h"
#include "crowd.cuh"
__global__ void k(const float *x, float *y, int *v, bool rare) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int u = v[i];
  float a[3] = {x[i], x[i + 1], x[i + 2]}, b[3], *p = a, *q = b;
  for (int t = 0; t < u % 5; ++t) {
    for (int j = 0; j < 3; ++j) q[j] = (p[j] + p[(j + 1) % 3]) * .47f;
    float *w = p; p = q; q = w;
  }
  y[i] = p[0] + p[1];
}

int main(int argc, char **) {
  float *x = device_input<float>(32768), *y = device_zeros<float>(1024);
  int *v = device_input<int>(262144);
  bool rare = argc > 1;
  k<<<4, 256>>>(x, y, v, rare);
  return report(y, 1024);
}
