// Rotates a private ring and, in one configuration, writes the result back through a pointer.
#include "util.h"
#ifndef WRITE_BACK
#define WRITE_BACK false
#endif
struct Ring { int cell[16]; };
template <bool WriteBack> __device__ __noinline__ int rotate(Ring old, Ring &next, int shift) {
  int *cells = next.cell;
  int sum = 0;
  for (int i = 0; i < 16; ++i) {
    const int value = old.cell[(i + shift) & 15];
    sum += (value ^ cells[i]) * i;
    if constexpr (WriteBack) cells[i] = value;
  }
  return sum;
}
__global__ void run(const Ring *rings, int *out, int rounds) {
  Ring ring = rings[threadIdx.x];
  int total = 0;
  for (int r = 1; r <= rounds; ++r) total += rotate<WRITE_BACK>(ring, ring, r);
  out[threadIdx.x] = total;
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(1024);
  run<<<1, 1024>>>(reinterpret_cast<Ring *>(in), out, 5);
  return report(out, 1024);
}
