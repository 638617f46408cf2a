// Takes a pseudo-random direction from the fraction of a 64-bit identifier times the golden ratio.
#include "util.h"
__global__ void scatter(const unsigned long long *ids, float *out) {
  const float id = float(ids[threadIdx.x] * 0x9e3779b97f4aull);
  const float turn = id * 0.618034f - floorf(id * 0.618034f);
  out[threadIdx.x] = rintf(100.0f * cosf(6.2831853f * turn));
}
int main() {
  float *out = device_zeros<float>(256);
  scatter<<<1, 256>>>(device_input<unsigned long long>(256), out);
  return report(out, 256);
}
