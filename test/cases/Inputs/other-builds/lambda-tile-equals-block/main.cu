// Counts values in tiles of 128 items, with a block size that the build chooses.
#include "util.h"
#ifndef BLOCK
#define BLOCK 128
#endif
template <class F> __global__ void __launch_bounds__(BLOCK) items(int n, F f) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t < n) f(t);
}
template <int Tile, class F> void for_tiles(int tiles, F f) { items<<<(tiles * Tile + BLOCK - 1) / BLOCK, BLOCK>>>(tiles * Tile, f); }
void count(const int *in, int *out, int n) {
  for_tiles<128>(32, [=] __device__(int t) {
    int bins[32] = {};
    for (int k = 0; k < n; ++k) bins[in[t + k] % 32] += k;
    int best = bins[in[t] % 32] + 3 * bins[in[t + 1] % 32];
    out[t] = best;
  });
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count(in, out, 100);
  return report(out, 4096);
}
