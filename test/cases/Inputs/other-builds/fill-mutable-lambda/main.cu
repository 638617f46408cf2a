#include "util.h"
template <class F> __global__ void for_each(F f) { f(blockIdx.x * blockDim.x + threadIdx.x); }
void smooth(const int *in, int *out, int n, int carry) {
  for_each<<<4, 64>>>([=] __device__(int t) mutable {
    int level[128];
    for (int k = 0; k < n; ++k) level[k] = carry + k * t;
    for (int k = 0; k < n; ++k) carry = (carry + level[k]) & 1023;
    out[t] = carry + in[t];
  });
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  smooth(in, out, 100, 7);
  return report(out, 256);
}
