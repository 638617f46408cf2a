// A tone whose sample counter wraps at the width that the build chooses.
#include "util.h"
#include <cstdint>
#ifndef TICK
#define TICK uint16_t
#endif
__global__ void tone(const float *in, float *out, unsigned first) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const float angle = static_cast<TICK>(first + t) * 0.5f;
  out[t] = in[t] * sinf(angle) + in[t + 1] * cosf(angle);
}
int main(int argc, char **) {
  (void)argc;
  float *in = device_input<float>(1 << 18), *out = device_zeros<float>(1 << 18);
  tone<<<8, 128>>>(in, out, 480000u * argc);
  return report(out, 4096);
}
