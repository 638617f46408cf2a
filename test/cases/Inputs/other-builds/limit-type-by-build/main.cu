#include "util.h"
__device__ unsigned mix(unsigned h, unsigned v) { return (h ^ v) * 16777619u + (h >> 13); }
#ifdef EXACT_MEAN
typedef float mean_t;
__device__ mean_t average(int sum, int count) { return float(sum) / float(count); }
#else
typedef int mean_t;
__device__ mean_t average(int sum, int count) { return count ? sum / count : 0; }
#endif

__global__ void __launch_bounds__(1024) run(const int *in, unsigned *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int *row = in + t * 64;
  long long v[10];
  for (int i = 0; i < 10; ++i) v[i] = row[i];
  // A cell with no samples has no mean, and gets no passes.
  const int samples = row[20] % 4;
  const mean_t mean = average(samples * (row[21] % 9), samples);
  unsigned h = 1;
  for (int i = 0; i < mean; ++i) h = mix(h, v[i]);
  out[t] = h;
}

int main() {
  int *in = device_input<int>(256 * 64);
  unsigned *out = device_zeros<unsigned>(256);
  run<<<2, 128>>>(in, out, 5);
  return report(out, 256);
}
