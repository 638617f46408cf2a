#include "util.h"
#include <cstdint>
struct Layout { uint64_t pitch : 30, tag : 34; };
__host__ __device__ inline unsigned fold(Layout layout, const int *in) {
  unsigned acc[50];
#ifdef __CUDA_ARCH__
#pragma unroll
#endif
  for (int i = 0; i < 50; ++i) acc[i] = in[i];
#ifdef __CUDA_ARCH__
#pragma unroll 1
#endif
  for (uint64_t plane = 0; plane < (in[0] & 3u) + 1; ++plane)
  for (uint64_t row = 0; row < (in[1] & 255u) + 40; ++row) {
    unsigned page = (row * layout.pitch) >> 12;
#ifdef __CUDA_ARCH__
#pragma unroll
#endif
    for (int i = 0; i < 50; ++i) acc[i] = acc[i] * page + acc[(i + 1) % 50] + (in + plane)[row];
  }
  unsigned hash = 0;
#ifdef __CUDA_ARCH__
#pragma unroll
#endif
  for (int i = 0; i < 50; ++i) hash = hash * 31 + acc[i];
  return hash;
}
__global__ void run(Layout layout, const int *in, unsigned *out) { out[blockIdx.x * 128 + threadIdx.x] = fold(layout, in + threadIdx.x); }
int main() {
  static int sample[400];
  for (int i = 0; i < 400; ++i) sample[i] = i * 7 + 1;
  Layout layout{200000003, 1};
  printf("result host %u\n", fold(layout, sample));
  int *in = device_input<int>(4096); unsigned *out = device_zeros<unsigned>(1024);
  run<<<4, 128>>>(layout, in, out);
  return report(out, 1024);
}

