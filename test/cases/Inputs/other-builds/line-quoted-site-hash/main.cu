#include "util.h"
__host__ __device__ constexpr unsigned hash_of(const char *s) {
  unsigned h = 0;
  for (; *s; ++s) h = (h * 31 + *s) % 1009;
  return h;
}
__device__ inline unsigned mix(unsigned x, unsigned site) { return (x ^ site) * 2654435761u >> 24; }
#define QUOTE_(x) #x
#define QUOTE(x) QUOTE_(x)
#define SITE hash_of("tally:" QUOTE(__LINE__))
__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[28] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 28] += k;
  constexpr unsigned site = SITE;
  out[t] = bins[in[t] % 28] + mix(t, site);
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 18), *out = device_zeros<int>(1 << 16);
  run<<<8, 128>>>(in, out, 50);
  return report(out, 1 << 16);
}
