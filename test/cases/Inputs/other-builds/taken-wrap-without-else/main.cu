// One build wraps the tick to the length of the loop.
#include "util.h"
__global__ void run(const int *in, float *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int tick = (in[t] * 1000 + n)
#ifdef WRAP_TICKS
                   % 48000
#endif
      ;
  out[t] = sinf(0.5f * tick) + 2 * cosf(0.25f * tick);
}

int main(int argc, char **) {
  int *in = device_input<int>(65536);
  float *out = device_zeros<float>(4096);
  run<<<8, 128>>>(in, out, 3 + argc);
  return report(out, 4096);
}
