// A waveform is called directly for the envelope, and passed on as a callback for the carrier.
#include "util.h"
static __device__ __forceinline__ float average(float (*f)(float), float from) { return 0.5f * (f(from) + f(from + 1)); }
__global__ void run(const int *in, float *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  auto wave = [](auto x) { return sinf(x); };
  const float envelope = wave(0.01f * threadIdx.x);
  out[t] = envelope * average(wave, 100.0f * n * in[t]);
}

int main(int argc, char **) {
  int *in = device_input<int>(65536);
  float *out = device_zeros<float>(4096);
  run<<<8, 128>>>(in, out, 3 + argc);
  return report(out, 4096);
}
