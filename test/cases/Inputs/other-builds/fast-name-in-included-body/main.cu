#include "util.h"
__device__ inline int hash_of(const char *s) {
  int h = 0;
  for (; *s; ++s) h = (h * 31 + *s) % 1009;
  return h;
}
__global__ void tally(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[28] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 28] += k;
  out[t] += bins[in[t] % 28];
#include "finish.inc"
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 18), *out = device_zeros<int>(1 << 16);
  tally<<<8, 128>>>(in, out, 50);
  return report(out, 1 << 16);
}
