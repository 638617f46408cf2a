// Finds the largest value with a constexpr record that a test build checks at compile time.
#include "util.h"
template <class T> struct Best {
  T key, place, count;
  __host__ __device__ constexpr Best() : key(0), place(0), count(0) {}
  __host__ __device__ constexpr Best(T k, T p) : key(k), place(p), count(1) {}
  __host__ __device__ constexpr Best(const Best &o) : key(o.key), place(o.place), count(o.count) {}
  __host__ __device__ constexpr Best &operator=(const Best &o) {
    if (this == &o) return *this;
    key = o.key;
    place = o.place;
    count = o.count;
    return *this;
  }
};
#ifdef SELF_TEST
constexpr int assigned() { Best<int> a, b(4, 2); a = b; return a.key; }
static_assert(assigned() == 4, "assignment");
#endif
static __global__ void __launch_bounds__(128) count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  Best<int> best(in[t], 0);
  for (int k = 1; k < n; ++k) {
    Best<int> next(in[t + k], k);
    best = next.key > best.key ? next : best;
  }
  out[t] = best.key + best.place + best.count;
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<32, 128>>>(in, out, 100);
  return report(out, 4096);
}
