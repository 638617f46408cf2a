#include "util.h"
static __global__ void run(int (*in)[8], int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int (*rows[24])[8];
  for (int k = 0; k < 24; ++k) rows[k] = in + k;
  for (int k = 0; k < n; ++k) rows[in[t][k % 8] % 24] = in + t + k;
  out[t] = (*rows[in[t][0] % 24])[3];
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 20), *out = device_zeros<int>(1 << 20);
  run<<<8, 128>>>((int (*)[8])in, out, 50);
  return report(out, 1 << 20);
}
