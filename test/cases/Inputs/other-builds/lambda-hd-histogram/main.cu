#include "util.h"
template <class F> __global__ void for_each(F f) { f(blockIdx.x * blockDim.x + threadIdx.x); }
void count(const float *in, float *out, int n, float weight) {
 auto body = [=] __host__ __device__(int t) {
  float bin[6] = {};
  for (int k = 0; k < n; ++k) {
    const int b = int(in[t + k]) % 6;
    bin[b] += weight;
  }
  out[t] = bin[0] + 2 * bin[1] + 3 * bin[2] + 4 * bin[3] + 5 * bin[4] + 6 * bin[5];
 };
 for_each<<<4, 64>>>(body);
}
int main() {
  float *in = device_input<float>(65536), *out = device_zeros<float>(256);
  count(in, out, 100, 0.3f);
  return report(out, 256);
}
