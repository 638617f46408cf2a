// Finds each thread's commonest value, in blocks of a default size that another file overrides.
#include "util.h"
__attribute__((weak)) int block_size() { return 64; }
static __global__ void modes(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int counts[32] = {}, best = 0;
  for (int k = 0; k < n; ++k) best = max(best, ++counts[in[t + k] & 31]);
  out[t] = best;
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(512);
  modes<<<512 / block_size(), block_size()>>>(in, out, 90);
  return report(out, 512);
}
