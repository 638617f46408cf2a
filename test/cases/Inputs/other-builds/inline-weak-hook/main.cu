// Mixes keys with a default hash that another file overrides at link time.
#include "util.h"
#include "state.h"
__device__ __attribute__((weak)) void mix(State &s, unsigned key) {
#pragma unroll
  for (int round = 0; round < 160; ++round) {
    s.words[0] += s.words[1] ^ key;
    s.words[3] = __funnelshift_l(s.words[3], s.words[3], 7) ^ s.words[0];
    s.words[2] += s.words[3] * 9u;
    s.words[1] = __funnelshift_l(s.words[1], s.words[1], 12) ^ s.words[2];
  }
}
__global__ void run(const int *in, int *out) {
  State s = {{1u, 2u, 3u, threadIdx.x}};
  mix(s, in[threadIdx.x]);
  out[threadIdx.x] = (s.words[0] ^ s.words[2]) & 0xffff;
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  run<<<1, 256>>>(in, out);
  return report(out, 256);
}
