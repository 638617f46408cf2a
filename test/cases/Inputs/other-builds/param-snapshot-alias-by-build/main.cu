// Steps a ring. A build that is short of registers names the ring in place of copying it.
#include "util.h"
struct Ring { int cell[32]; };
#ifdef LOW_REGISTERS
using Current = const Ring &;
#else
using Current = const Ring;
#endif
__device__ __noinline__ void step(Ring old, Ring &next, int shift) {
  for (int i = 0; i < 32; ++i) next.cell[i] = (old.cell[(i + shift) & 31] + old.cell[(i + 31) & 31]) % 1000;
}
__device__ __noinline__ int shift_of(const Ring &ring, int r) { return ring.cell[r & 31]; }
__global__ void evolve(Ring *rings, int rounds) {
  for (int r = 0; r < rounds; ++r) {
    Current current = rings[threadIdx.x];
    const int shift = shift_of(current, r);
    step(current, rings[threadIdx.x], shift);
  }
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536), *out = device_zeros<int>(65536);
  evolve<<<1, 64>>>(reinterpret_cast<Ring *>(in), 4 + argc);
  cudaMemcpy(out, in, 8192, cudaMemcpyDeviceToDevice);
  return report(out, 65536);
}
