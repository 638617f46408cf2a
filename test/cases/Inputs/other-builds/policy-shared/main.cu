#include "util.h"

struct DirectLookup {
  static __device__ int get(const int *table, int i) { return table[i]; }
};
struct CachedLookup {
  static __device__ int get(const int *table, int i) {
    __shared__ int cache[8192];
    for (int k = threadIdx.x; k < 8192; k += blockDim.x) cache[k] = table[k];
    __syncthreads();
    return cache[i];
  }
};
#ifdef CACHE_TABLE
using Lookup = CachedLookup;
#else
using Lookup = DirectLookup;
#endif

static __global__ void vote(const int *in, int *out, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[24] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 24] += k + 1;
  int best = bins[in[t] % 24] + bins[t % 24];
  out[t] = Lookup::get(in, best % 8192);
}

int main() {
  int *in = device_input<int>(8192), *out = device_zeros<int>(4096);
  vote<<<16, 256>>>(in, out, 40);
  return report(out, 4096);
}
