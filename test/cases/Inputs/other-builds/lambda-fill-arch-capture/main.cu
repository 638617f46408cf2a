#include "util.h"
template <class F> __global__ void for_each(F f) { f(blockIdx.x * blockDim.x + threadIdx.x); }
void gather(const int *in, int *out, int n, int scale) {
  for_each<<<4, 64>>>([=] __host__ __device__(int t) {
    int gap[128];
    for (int k = 0; k < n; ++k) gap[k] = scale * in[t + k];
    int sum = 0;
    for (int k = 0; k < n; ++k) sum += gap[n - 1 - k] ^ k;
    out[t] = sum;
  });
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  gather(in, out, 100, 3);
  return report(out, 256);
}
