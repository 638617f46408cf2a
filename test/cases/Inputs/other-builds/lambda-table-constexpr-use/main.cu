#include "util.h"
template <class F> __global__ void for_each(F f) { f(blockIdx.x * blockDim.x + threadIdx.x); }
void days(const int *in, int *out) {
  const int leap = 1;
  auto body = [=] __host__ __device__(int t) {
    const int length[24] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31, 31, 28 + leap, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    for (int k = 0; k < in[t] % 50; ++k) out[t] += length[in[t + k] % 24];
  };
  for_each<<<4, 64>>>(body);
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  days(in, out);
  return report(out, 256);
}
