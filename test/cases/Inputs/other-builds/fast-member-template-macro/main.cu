// Counts values in a struct and, in a checking build, calls one of its member templates through a macro.
#include "util.h"
struct Hist {
  int bin[32];
  template <int I> __device__ int at() const { return bin[I]; }
};
#ifdef WITH_FIRST
#define FIRST(h) h.at<0>()
#else
#define FIRST(h) 0
#endif
__global__ void count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  Hist h = {};
  for (int k = 0; k < n; ++k) h.bin[in[t + k] % 32] += k;
  out[t] = h.bin[in[t] % 32] + FIRST(h);
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<32, 128>>>(in, out, 100);
  return report(out, 4096);
}
