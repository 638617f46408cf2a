// Maps levels through a small table, whose middle entry is gamma-corrected if a macro says so.
#include "util.h"
#ifndef GAMMA
#define GAMMA 0
#endif
__device__ float corrected(float level) { return rintf(255.0f * powf(level / 255.0f, 2.2f)); }
__global__ void shade(const float *in, float *out) {
  const float levels[8] = {0.0f, 30.0f, 70.0f, GAMMA ? corrected(128.0f) : 128.0f, 160.0f, 200.0f, 230.0f, 255.0f};
  out[threadIdx.x] = levels[int(in[threadIdx.x]) & 7];
}
int main() {
  float *in = device_input<float>(65536), *out = device_zeros<float>(256);
  shade<<<1, 256>>>(in, out);
  return report(out, 256);
}
