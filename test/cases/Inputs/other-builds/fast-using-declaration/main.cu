#include "util.h"
__global__ void tally(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[32] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 32] += k;
  out[t] = bins[in[t] % 32];
}
namespace counting {
__global__ void tally(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[24] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 24] += 1;
  out[t] = bins[in[t] % 24];
}
}
void weigh(const int *in, int *out) { tally<<<8, 128>>>(in, out, 50); }
void count(const int *in, int *out) {
  using counting::tally;
  tally<<<8, 128>>>(in, out, 50);
}
int main() {
  int *in = device_input<int>(262144), *out = device_zeros<int>(262144);
  weigh(in, out);
  count(in, out + 1024);
  return report(out, 262144);
}
