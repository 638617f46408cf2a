// A carrier whose phase gets the recorded drift in some builds.
#include "util.h"
static __global__ void run(const int *in, float *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const float phase = 0.01f * threadIdx.x
#ifdef WITH_DRIFT
                      + 400.0f * in[t]
#endif
      ;
  out[t] = n * sinf(phase) + in[t + 1] * cosf(phase);
}

int main(int argc, char **) {
  int *in = device_input<int>(65536);
  float *out = device_zeros<float>(4096);
  run<<<8, 128>>>(in, out, 3 + argc);
  return report(out, 4096);
}
