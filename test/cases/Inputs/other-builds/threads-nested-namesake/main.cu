#include "util.h"
static __global__ void tally(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[32] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 32] += k;
  out[t] = bins[in[t] % 32];
}
namespace coarse {
static __global__ void tally(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[24] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 24] += 1;
  out[t] += bins[in[t] % 24];
}
void run(const int *in, int *out) {
  ::tally<<<8, 256>>>(in, out, 50);
  tally<<<8, 64>>>(in, out, 50);
}
}
int main() {
  int *in = device_input<int>(262144), *out = device_zeros<int>(262144);
  coarse::run(in, out);
  return report(out, 262144);
}
