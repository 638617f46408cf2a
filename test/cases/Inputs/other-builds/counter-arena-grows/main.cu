#include "util.h"
#include <cstdint>
constexpr uint64_t kArenaBytes = 1ull << 30, kPageBytes = 1 << 21;
__global__ void run(const int *in, unsigned *out) {
  in += threadIdx.x;
  unsigned acc[51];
#pragma unroll
  for (int i = 0; i < 51; ++i) acc[i] = in[i];
#pragma unroll 1
  for (unsigned plane = 0; plane < (in[0] & 3u) + 1; ++plane)
#pragma unroll 1
    for (uint64_t at = 0; at < kArenaBytes; at += kPageBytes) {
      const unsigned page = at >> 21;
#pragma unroll
      for (int i = 0; i < 51; ++i) acc[i] = acc[i] * page + acc[(i + 1) % 51] + (in + plane)[at / kPageBytes];
    }
  unsigned hash = 0;
#pragma unroll
  for (int i = 0; i < 51; ++i) hash = hash * 31 + acc[i];
  out[blockIdx.x * 128 + threadIdx.x] = hash;
}
int main() {
  int *in = device_input<int>(8192); unsigned *out = device_zeros<unsigned>(1024);
  run<<<4, 128>>>(in, out);
  return report(out, 1024);
}
