#include "util.h"
#include <type_traits>
#ifdef WIDE
using Real = double;
#else
using Real = float;
#endif
template <class T> struct Small {
  using Result = std::conditional_t<sizeof(T) <= 4, T, const T &>;
  T items[16];
  __host__ __device__ Result get(int i) const { return items[i]; }
};
__host__ __device__ double work(const int *in, int n) {
  Small<Real> v;
  for (int i = 0; i < 16; ++i) v.items[i] = Real(in[i]);
  for (int k = 0; k < n; ++k) v.items[in[16 + k] & 15] = Real(k);
  return v.get(in[4] & 15) + v.get(in[5] & 15);
}

__global__ void run(const int *in, double *out, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = work(in + t * 32, n);
}

int main() {
  static int sample[4096];
  for (int i = 0; i < 4096; ++i) sample[i] = (i * 2654435761u >> 9) % 1000;
  double reference = 0;
  for (int t = 0; t < 64; ++t) reference += work(sample + t * 32, 1 + t % 4);
  printf("result host %.17g\n", reference);
  int *in = device_input<int>(1024 * 32 + 4096);
  double *out = device_zeros<double>(1024);
  run<<<1, 1024>>>(in, out, 3);
  run<<<1, 1024>>>(in, out, 4);
  return report(out, 1024);
}

