// Rotates a record in place.
#include "util.h"
#include "crowd.cuh"
struct Row { float a[8]; };
__device__ void rotate(Row in, Row &out, int by) {
  for (int j = 0; j < 8; ++j) out.a[j] = in.a[(j + by) & 7];
}
__global__ void k(const float *x, float *y, int *v, bool rare) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int u = v[i];
  Row r;
  for (int j = 0; j < 8; ++j) r.a[j] = x[i + j];
  rotate(r, r, u);
  y[i] = r.a[7];
}

int main(int argc, char **) {
  float *x = device_input<float>(32768), *y = device_zeros<float>(1024);
  int *v = device_input<int>(262144);
  bool rare = argc > 1;
  k<<<4, 256>>>(x, y, v, rare);
  return report(y, 1024);
}
