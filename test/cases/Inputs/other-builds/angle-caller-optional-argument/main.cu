// The callers of an oscillator pass the frequency of the band that is built.
#include "util.h"
static __device__ float carrier(float hertz, unsigned sample) {
  const float angle = 6.2831853f * hertz * sample / 8.0f;
  return cosf(angle) + 0.5f * sinf(angle);
}
static __global__ void run(const int *in, float *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = n * in[t] * carrier(
#ifdef ULTRASOUND
                           40000.0f,
#else
                           50.0f,
#endif
                           threadIdx.x);
}

int main(int argc, char **) {
  int *in = device_input<int>(65536);
  float *out = device_zeros<float>(4096);
  run<<<8, 128>>>(in, out, 3 + argc);
  return report(out, 4096);
}
