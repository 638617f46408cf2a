// Pages of the rows of a large image. A later commit stores the pitch in 32 bits, where it fits.
#include "util.h"
#include <cstdint>
struct Layout { uint64_t pitch; };
__global__ void run(const int *in, unsigned long long *out, Layout layout) {
  in += threadIdx.x;
  unsigned acc[48];
#pragma unroll
  for (int i = 0; i < 48; ++i) acc[i] = in[i];
#pragma unroll 1
  for (unsigned plane = 0; plane < (in[0] & 3u) + 1; ++plane)
#pragma unroll 1
    for (uint64_t row = 0; row < (in[1] & 255u) + 40; ++row) {
      const unsigned page = (row * layout.pitch) % 1000003;
#pragma unroll
      for (int i = 0; i < 48; ++i) acc[i] = acc[i] * page + acc[(i + 1) % 48] + (in + plane)[row];
    }
  unsigned hash = 0;
#pragma unroll
  for (int i = 0; i < 48; ++i) hash = hash * 31 + acc[i];
  out[blockIdx.x * 128 + threadIdx.x] = hash;
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536);
  unsigned long long *out = device_zeros<unsigned long long>(4096);
  run<<<4, 128>>>(in, out, Layout{200000003});
  return report(out, 4096);
}
