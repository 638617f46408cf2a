// Scores the next generation of a ring, and stores it if a macro says so.
#include "util.h"
#ifndef COMMIT
#define COMMIT false
#endif
struct Ring { int cell[8]; };
template <bool Commit> __device__ void store(Ring &, int, int) {}
template <> __device__ void store<true>(Ring &ring, int i, int value) { ring.cell[i] = value; }
__device__ __noinline__ int step(Ring old, Ring &next, int shift) {
  int weight = 0;
  for (int i = 0; i < 8; ++i) {
    const int value = (old.cell[(i + shift) & 7] + old.cell[(i + 7) & 7]) % 1000;
    store<COMMIT>(next, i, value);
    weight += value;
  }
  return weight;
}
__global__ void evolve(Ring *rings, int *out, int rounds) {
  for (int r = 0; r < rounds; ++r) out[threadIdx.x] += step(rings[threadIdx.x], rings[threadIdx.x], r);
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(64);
  evolve<<<1, 64>>>(reinterpret_cast<Ring *>(in), out, 5);
  return report(out, 64);
}
