// Finds the largest value with a record that counts its changes in another build.
#include "util.h"
#ifdef COUNT_CHANGES
#define CHANGED(from) ((from) + 1)
#else
#define CHANGED(from) (from)
#endif
struct Best {
  int key, place, count;
  __host__ __device__ Best() : key(0), place(0), count(0) {}
  __host__ __device__ Best(int k, int p) : key(k), place(p), count(1) {}
  __host__ __device__ Best(const Best &o) : key(o.key), place(o.place), count(o.count) {}
  __host__ __device__ Best &operator=(const Best &o) {
    if (this == &o) return *this;
    key = o.key;
    place = o.place;
    count = CHANGED(o.count);
    return *this;
  }
};
static __global__ void __launch_bounds__(128) count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  Best best(in[t], 0);
  for (int k = 1; k < n; ++k) {
    Best next(in[t + k], k);
    best = next.key > best.key ? next : best;
  }
  out[t] = best.key + best.place + best.count;
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<32, 128>>>(in, out, 100);
  return report(out, 4096);
}
