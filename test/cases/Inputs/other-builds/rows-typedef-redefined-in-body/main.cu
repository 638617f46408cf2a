#include "util.h"
#define INDEX int
__global__ void tally(const int *in, int *out, int n, INDEX offset) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[28] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 28] += k;
  out[t] += bins[in[t] % 28];
#undef INDEX
#define INDEX short
  out[t] += offset + INDEX(t);
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 20), *out = device_zeros<int>(1 << 20);
  tally<<<8, 128>>>(in, out, 50, 100000);
  return report(out, 1 << 20);
}
