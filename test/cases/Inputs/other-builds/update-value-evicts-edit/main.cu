#include "util.h"
struct Cache { int hits[13]; };
__device__ int weight(Cache &cache, int slot, int value) {
  return value % 7 + 1;
}

__launch_bounds__(1024) __global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int *row = in + t * 64;
  Cache cache = {};
  for (int k = 0; k < n; ++k) {
    const int slot = row[k] % 13;
    cache.hits[slot] += weight(cache, slot, row[k]);
  }
  out[t] = cache.hits[0] + 2 * cache.hits[1] + 3 * cache.hits[2] + 5 * cache.hits[3];
}

int main() {
  const int threads = 256;
  int *in = device_input<int>(threads * 64), *out = device_zeros<int>(threads);
  run<<<2, 128>>>(in, out, 40);
  return report(out, threads);
}
