// Finds the largest value with a record whose age member grows on each assignment.
#include "util.h"
struct Age {
  int value;
  template <class Other> __host__ __device__ Age &operator=(Other &&o) { value = o.value + 1; return *this; }
};
struct Best {
  int key, place;
  Age age;
  __host__ __device__ Best(int k, int p) : key(k), place(p), age{0} {}
  __host__ __device__ Best &operator=(Best &o) {
    if (this == &o) return *this;
    key = o.key;
    place = o.place;
    age = o.age;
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
  out[t] = best.key + best.place + best.age.value;
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<32, 128>>>(in, out, 100);
  return report(out, 4096);
}
