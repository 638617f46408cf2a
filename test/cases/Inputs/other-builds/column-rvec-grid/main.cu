// Adds up forces for each side and species, in the three-float vectors of an MD code.
#include "util.h"
typedef float rvec[3];
static __global__ void forces(const float *in, float *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  rvec sum[2][4];
  for (int s = 0; s < 2; ++s)
    for (int k = 0; k < 4; ++k)
      for (int d = 0; d < 3; ++d) sum[s][k][d] = 0;
  for (int j = 0; j < n; ++j) {
    const int id = int(in[t + j]);
    for (int d = 0; d < 3; ++d) sum[id & 1][id >> 1 & 3][d] += in[t + j + d];
  }
  for (int d = 0; d < 3; ++d) out[t * 3 + d] = sum[t & 1][t >> 1 & 3][d];
}
int main(int argc, char **) {
  (void)argc;
  float *in = device_input<float>(1 << 18), *out = device_zeros<float>(1 << 18);
  forces<<<8, 128>>>(in, out, 40);
  return report(out, 4096);
}
