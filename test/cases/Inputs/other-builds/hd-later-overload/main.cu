// Scores a histogram with a general routine, ahead of a special one that only the host uses.
#include "util.h"
struct Hist { int bin[32]; };
template <class T> __host__ __device__ int pick(const T &h, int i) { return h.bin[i]; }
__host__ __device__ inline int score(const int *in, int t, int n) {
  Hist h = {};
  for (int k = 0; k < n; ++k) h.bin[in[t + k] % 32] += k;
  return pick(h, in[t] % 32u);
}
#ifdef WITH_PERCENT
__host__ __device__ inline int pick(const Hist &h, unsigned percent) { return h.bin[percent * 31 / 100]; }
#endif
__global__ void count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = score(in, t, n);
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<32, 128>>>(in, out, 100);
  return report(out, 4096);
}
