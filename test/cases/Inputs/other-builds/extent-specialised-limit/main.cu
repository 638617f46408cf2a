// Gathers samples until a policy, chosen by a macro, ends the thread at its capacity.
#include "util.h"
#ifndef CAPPED
#define CAPPED false
#endif
template <bool Capped> __device__ void check_room(int) {}
template <> __device__ void check_room<true>(int used) {
  if (used >= 8) asm volatile("exit;");
}
__global__ void gather(const int *in, int *out, int n) {
  int kept[8] = {};
  for (int i = 0; i < n; ++i) {
    check_room<CAPPED>(i);
    kept[i] = in[threadIdx.x + i];
  }
  out[threadIdx.x] = kept[0] + 2 * kept[3] + 3 * kept[7];
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  gather<<<1, 256>>>(in, out, 8);
  gather<<<1, 128>>>(in + 1000, out, CAPPED ? 12 : 6);
  return report(out, 256);
}
