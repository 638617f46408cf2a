// Transposes a tile with CUB's own temporary storage, then counts classes.
#include "util.h"
#include <cub/block/block_exchange.cuh>
#ifndef ITEMS
#define ITEMS 4
#endif
static __global__ void tally(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int keys[ITEMS];
#pragma unroll
  for (int k = 0; k < ITEMS; ++k) keys[k] = in[k * 128 + t];
  cub::BlockExchange<int, 128, ITEMS>().StripedToBlocked(keys, keys);
  int first = 0;
#pragma unroll
  for (int k = 0; k < ITEMS; ++k) first += keys[k];
  int count[22] = {};
  for (int j = 0; j < n; ++j) count[(in[t + j] + first) % 22]++;
  out[t] = count[in[t] % 22];
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(1 << 18), *out = device_zeros<int>(1 << 18);
  tally<<<8, 128>>>(in, out, 40);
  return report(out, 4096);
}
