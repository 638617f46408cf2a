// Takes the median of nine readings with Thrust's sequential sort.
#include "util.h"
#include <thrust/execution_policy.h>
#include <thrust/sort.h>
__global__ void median(const float *in, float *out) {
  float window[9];
#pragma unroll
  for (int k = 0; k < 9; ++k) window[k] = in[threadIdx.x + k] - 500;
  thrust::sort(thrust::seq, window, window + 9);
  out[threadIdx.x] = window[4];
}
int main() {
  float *in = device_input<float>(65536), *out = device_zeros<float>(256);
  median<<<1, 256>>>(in, out);
  return report(out, 256);
}
