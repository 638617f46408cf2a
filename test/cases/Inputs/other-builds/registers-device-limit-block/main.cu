// Accumulates features in blocks as large as the device allows.
#include "util.h"
#ifndef FEATURES
#define FEATURES 8
#endif
__global__ void accumulate(const long *in, long *out, int features, int rows) {
  long sum[FEATURES] = {};
  for (int r = 0; r < rows; ++r)
    for (int f = 0; f < features; ++f) sum[f] = sum[f] * 3 + in[threadIdx.x + r * features + f];
  long best = 0;
  for (int f = 0; f < features; ++f) best = max(best, sum[f]);
  out[threadIdx.x] = best;
}
int main() {
  long *in = device_input<long>(65536), *out = device_zeros<long>(1024);
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  accumulate<<<1, device.maxThreadsPerBlock>>>(in, out, FEATURES - 1, 6);
  return report(out, 1024);
}
