// One text serves the coarse and the fine stage of a mixer.
#include "util.h"
__global__ void run(const int *in, float *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  float level = in[t];
  {
    const int tick = threadIdx.x;
#include "stage.inc"
  }
  {
    const int tick = in[t + 1] * 1000 + n;
#include "stage.inc"
  }
  out[t] = level;
}

int main(int argc, char **) {
  int *in = device_input<int>(65536);
  float *out = device_zeros<float>(4096);
  run<<<8, 128>>>(in, out, 3 + argc);
  return report(out, 4096);
}
