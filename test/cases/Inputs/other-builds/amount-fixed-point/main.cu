#include "util.h"
#ifdef FIXED_POINT
struct real {
  int raw;
  __device__ real(float v = 0) : raw(int(v * 16)) {}
  __device__ operator float() const { return raw / 16.0f; }
  __device__ void operator+=(real &other) { raw += other.raw; }
};
#else
typedef float real;
#endif
__global__ void run(const float *in, float *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  real bin[8] = {};
  for (int k = 0; k < n; ++k) {
    const int b = int(in[t + k]) % 8;
    real w = in[t + k + 1];
    bin[b] += w;
  }
  out[t] = bin[int(in[t]) % 8] + 2 * bin[1];
}
int main() {
  float *in = device_input<float>(65536), *out = device_zeros<float>(256);
  run<<<4, 64>>>(in, out, 100);
  return report(out, 256);
}
