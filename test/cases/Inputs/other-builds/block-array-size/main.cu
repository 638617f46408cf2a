// One thread for each band of a host table.
#include "util.h"
#include <array>
#ifndef BANDS
#define BANDS 64
#endif
static __global__ void levels(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int count[24] = {};
  for (int j = 0; j < n; ++j) count[in[t + j] % 24]++;
  out[t] = count[in[t] % 24];
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(1 << 18), *out = device_zeros<int>(1 << 18);
  std::array<int, BANDS> bands{};
  cudaMemcpy(out, bands.data(), sizeof bands, cudaMemcpyHostToDevice);
  levels<<<8, bands.size()>>>(in, out, 40);
  return report(out, 4096);
}
