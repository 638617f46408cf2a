// Scrambles a private state three times with a long function that looks up its own words.
#include "util.h"
struct State { unsigned words[4]; };
__device__ void scramble(State &s, unsigned key) {
  static const unsigned twist[4] = {0x9e37u, 0x79b9u, 0x7f4au, 0x7c15u};
#pragma unroll
  for (int round = 0; round < 200; ++round) {
    s.words[0] += s.words[1] ^ twist[key >> round % 8 & 3];
    s.words[3] = __funnelshift_l(s.words[3], s.words[3], 7) ^ s.words[0];
    s.words[2] += __shfl_xor_sync(0xffffffffu, s.words[3], 1);
    s.words[1] = __funnelshift_l(s.words[1], s.words[1], 12) ^ s.words[2];
  }
}
__global__ void run(const int *in, int *out, int n) {
  State s = {{1u, 2u, 3u, threadIdx.x}};
  scramble(s, in[threadIdx.x]);
  if (n > 2) scramble(s, in[threadIdx.x + 1]);
  if (n > 4) scramble(s, in[threadIdx.x + 2]);
  out[threadIdx.x] = (s.words[0] ^ s.words[2]) & 0xffff;
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  run<<<1, 256>>>(in, out, 6);
  return report(out, 256);
}
