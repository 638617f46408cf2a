// Prefix sums over a small buffer whose capacity is a size_t.
#include "util.h"
constexpr size_t kCapacity = 8;
__host__ __device__ inline int scan(int *v, const int *in, int n) {
  int s = 0;
  for (int i = 0; i < n; ++i) { s += in[i]; v[i] = s; }
  for (int i = 0; i < n; ++i) s ^= v[i] * s % 7;
  return s;
}
__global__ void k(const int *in, int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int v[kCapacity];
  out[t] = scan(v, in + t, in[t] % 9);
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(1 << 18), *out = device_zeros<int>(1 << 18);
  k<<<8, 128>>>(in, out);
  return report(out, 4096);
}
