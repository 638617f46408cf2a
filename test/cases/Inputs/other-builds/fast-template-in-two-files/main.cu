#include "util.h"
template <class T> __global__ void tally(const T *in, T *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[28] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 28] += k;
  out[t] += bins[in[t] % 28];
}
template <class T> __global__ void recount(const T *in, T *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[28] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 28] += k;
  out[t] += bins[in[t] % 28];
}
void coarse(const int *in, int *out);
int main(int argc, char **) {
  int *in = device_input<int>(1 << 20), *out = device_zeros<int>(1 << 20);
  tally<<<8, 64>>>(in, out, 50);
  recount<<<8, 128>>>(in, out, 50);
  coarse(in, out);
  return report(out, 1 << 20);
}
