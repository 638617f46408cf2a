// Computes the rounding errors of products, with a storage type that forces each product to be rounded.
#include "util.h"
template <class Rounded> __device__ float error_sum(const float *in, int n) {
  Rounded product[4];
  float sum = 0;
  for (int i = 0; i < n; ++i) {
#pragma unroll
    for (int k = 0; k < 4; ++k) product[k] = in[i + k] * 1.1f;
#pragma unroll
    for (int k = 0; k < 4; ++k) sum += fabsf(product[k] - in[i + k]);
  }
  return sum;
}
__global__ void run(const float *in, float *out, int n) { out[threadIdx.x] = error_sum<volatile float>(in + threadIdx.x, n); }
int main() {
  float *in = device_input<float>(65536), *out = device_zeros<float>(256);
  run<<<1, 256>>>(in, out, 3);
  return report(out, 256);
}
