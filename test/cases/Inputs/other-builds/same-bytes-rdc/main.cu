// Finds the largest byte with an externally visible helper, also as relocatable code.
#include "util.h"
struct Best {
  unsigned char key, place, count;
  __host__ __device__ Best() : key(0), place(0), count(0) {}
  __host__ __device__ Best(unsigned char k, unsigned char p) : key(k), place(p), count(1) {}
  __host__ __device__ Best(const Best &o) : key(o.key), place(o.place), count(o.count) {}
  __host__ __device__ Best &operator=(const Best &o) {
    if (this == &o) return *this;
    key = o.key;
    place = o.place;
    count = o.count;
    return *this;
  }
};
__device__ void keep_larger(Best &best, const Best &next) { best = next.key > best.key ? next : best; }
static __global__ void __launch_bounds__(128) count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  Best best(in[t], 0);
  for (int k = 1; k < n; ++k) {
    Best next(in[t + k], k);
    keep_larger(best, next);
  }
  out[t] = best.key + best.place + best.count;
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<32, 128>>>(in, out, 100);
  return report(out, 4096);
}
