// An oscillator functor with its frequency as a static member.
#include "util.h"
#ifndef HARMONIC
#define HARMONIC 4
#endif
struct Carrier { static constexpr float omega = 0.4f * HARMONIC; float gain; };
__global__ void mix(const float *in, float *out, Carrier c) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const float angle = c.omega * threadIdx.x;
  out[t] = c.gain * (in[t] * cosf(angle) + in[t + 1] * sinf(angle));
}
int main(int argc, char **) {
  (void)argc;
  float *in = device_input<float>(1 << 18), *out = device_zeros<float>(1 << 18);
  mix<<<4, 1024>>>(in, out, Carrier{0.5f});
  return report(out, 4096);
}
