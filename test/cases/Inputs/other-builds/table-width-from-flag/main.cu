// The build passes the width as a number, or as the name of the argument.
#include "util.h"
__global__ void run(const int *in, int *out, int width, int steps) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int step[16] = {-WIDTH - 1, -WIDTH, -WIDTH + 1, -1, 1, WIDTH - 1, WIDTH, WIDTH + 1,
                        -2 * WIDTH - 1, -2 * WIDTH + 1, -WIDTH - 2, -WIDTH + 2, WIDTH - 2, WIDTH + 2, 2 * WIDTH - 1, 2 * WIDTH + 1};
  int at = t + 2000;
  for (int k = 0; k < steps; ++k) at += step[in[at] & 15] + step[in[at + 1] & 15];
  out[t] = at;
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(2048);
  run<<<8, 128>>>(in, out, 64, 4);
  run<<<8, 128>>>(in, out + 1024, 32, 4);
  return report(out, 2048);
}
