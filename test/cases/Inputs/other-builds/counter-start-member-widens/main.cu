// A later commit widens the first row of a job, outside the kernel, for longer streams.
#include "util.h"
struct Job { unsigned short first; };
__global__ void run(const int *in, int *out, Job job, size_t seed) {
  in += threadIdx.x;
  unsigned acc[48];
#pragma unroll
  for (int i = 0; i < 48; ++i) acc[i] = in[i];
#pragma unroll 1
  for (unsigned plane = 0; plane < (in[0] & 3u) + 1; ++plane)
#pragma unroll 1
    for (size_t row = job.first; row < job.first + (in[1] & 255u) + 40; ++row) {
      const unsigned page = (row * seed) % 1000003;
#pragma unroll
      for (int i = 0; i < 48; ++i) acc[i] = acc[i] * page + acc[(i + 1) % 48] + (in + plane)[page & 255];
    }
  unsigned hash = 0;
#pragma unroll
  for (int i = 0; i < 48; ++i) hash = hash * 31 + acc[i];
  out[blockIdx.x * 128 + threadIdx.x] = hash;
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  run<<<4, 128>>>(in, out, Job{300}, 200000003);
  return report(out, 4096);
}
