// Splits floats into high and low halves by Veltkamp's method, with temporaries that must be rounded.
#include "util.h"
template <class Temporary> __device__ float low_half(float x) {
  Temporary scaled = x * 4097.0f;
  Temporary excess = scaled - x;
  Temporary high = scaled - excess;
  return x - high;
}
__global__ void split(const float *in, float *out) { out[threadIdx.x] = 4096.0f * low_half<volatile float>(in[threadIdx.x] / 7.0f); }
int main() {
  float *in = device_input<float>(65536), *out = device_zeros<float>(256);
  split<<<1, 256>>>(in, out);
  return report(out, 256);
}
