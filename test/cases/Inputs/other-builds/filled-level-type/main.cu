// Maps a symbol to its amplitude, as a float or in whole counts of the converter.
#include "util.h"
#ifndef LEVEL
#define LEVEL float
#endif
__host__ __device__ inline float modulate(const int *in, int t, int n) {
  LEVEL level[16];
  level[0] = -15.0 * 2048; level[1] = -13.0 * 2048; level[2] = -9.0 * 2048; level[3] = -11.0 * 2048;
  level[4] = -1.0 * 2048; level[5] = -3.0 * 2048; level[6] = -7.0 * 2048; level[7] = -5.0 * 2048;
  level[8] = 15.0 * 2048; level[9] = 13.0 * 2048; level[10] = 9.0 * 2048; level[11] = 11.0 * 2048;
  level[12] = 1.0 * 2048; level[13] = 3.0 * 2048; level[14] = 7.0 * 2048; level[15] = 5.0 * 2048;
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += level[in[t + k] & 15];
  return sum;
}
static __global__ void run(const int *in, float *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = modulate(in, t, n);
}

int main(int argc, char **) {
  int *in = device_input<int>(65536);
  float *out = device_zeros<float>(4096);
  run<<<8, 128>>>(in, out, 3 + argc);
  return report(out, 4096);
}
