// The build chooses the effect of the second kernel. The first always uses the vibrato.
#include "util.h"
struct Gain {
  __device__ float operator()(float x) const { return 2 * x; }
};
struct Vibrato {
  __device__ float operator()(float x) const { return sinf(x) + 0.5f * cosf(2 * x); }
};
#ifndef EFFECT
#define EFFECT Gain
#endif
__global__ void envelope(float *out) { out[threadIdx.x] = Vibrato{}(0.01f * threadIdx.x); }
template <class Effect> __global__ void apply(const int *in, float *out, Effect effect) {
  out[threadIdx.x] *= effect(400.0f * in[threadIdx.x]);
}

int main() {
  float *out = device_zeros<float>(512);
  envelope<<<1, 512>>>(out);
  apply<<<1, 512>>>(device_input<int>(512), out, EFFECT{});
  return report(out, 512);
}
