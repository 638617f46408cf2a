// Makes a tone whose phase a hook, chosen by a macro, may advance by the elapsed time.
#include "util.h"
#ifndef ANIMATED
#define ANIMATED false
#endif
template <bool Animated> __device__ void advance(float &, float) {}
template <> __device__ void advance<true>(float &phase, float seconds) { phase += 2764.6f * seconds; }
__global__ void tone(const float *seconds, float *out) {
  float phase = 0.01f * threadIdx.x;
  advance<ANIMATED>(phase, seconds[threadIdx.x]);
  out[threadIdx.x] = rintf(1000.0f * sinf(phase));
}
int main() {
  float *in = device_input<float>(65536), *out = device_zeros<float>(256);
  tone<<<1, 256>>>(in, out);
  return report(out, 256);
}
