// A generic lambda at namespace scope and a kernel share one oscillator.
#include "util.h"
static __host__ __device__ float wave(float phase) { return sinf(phase); }
constexpr auto chirp = [](auto time) { return wave(time * time); };
static __global__ void sample(const int *in, float *out) {
  constexpr auto signal = chirp;
  out[threadIdx.x] = wave(0.01f * threadIdx.x) * signal(float(in[threadIdx.x]));
}

int main() {
  int *in = device_input<int>(65536);
  float *out = device_zeros<float>(4096);
  sample<<<1, 256>>>(in, out);
  return report(out, 4096);
}
