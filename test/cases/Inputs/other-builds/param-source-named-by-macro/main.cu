// A build chooses whether a sweep reads the snapshot or the ring that it writes.
#include "util.h"
struct Ring { int cell[32]; };
__device__ __noinline__ void sweep(Ring old, Ring &next, int shift) {
  for (int i = 0; i < 32; ++i) next.cell[i] = (old.cell[(i + shift) & 31] + old.cell[(i + 31) & 31]) % 1000;
}
__global__ void evolve(const int *in, int *out, int rounds) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  Ring ring, snapshot;
  for (int i = 0; i < 32; ++i) ring.cell[i] = snapshot.cell[i] = in[t + i];
  for (int r = 0; r < rounds; ++r) sweep(SOURCE, ring, r);
  out[t] = ring.cell[t & 31] + snapshot.cell[t & 31];
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536), *out = device_zeros<int>(65536);
  evolve<<<1, 1024>>>(in, out, 4 + argc);
  return report(out, 65536);
}
