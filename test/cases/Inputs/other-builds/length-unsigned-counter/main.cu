// A checksum that both the host and the device use.
#include "util.h"
__host__ __device__ inline int fold(const int *in, size_t n) {
  int w[8];
  for (size_t i = 0; i < n; ++i) w[i] = in[i] ^ in[i + 8];
  int s = 0;
  for (size_t i = 0; i < n; ++i) { w[i] += s; s = s * 3 % 1009 + w[i]; }
  for (size_t i = 0; i < n; ++i) s ^= w[i];
  return s;
}
__global__ void k(const int *in, int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = fold(in + t, in[t] % 9);
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(1 << 18), *out = device_zeros<int>(1 << 18);
  k<<<8, 128>>>(in, out);
  return report(out, 4096);
}
