// Two buffers take turns. A later commit also reports a cell of the first buffer, by its name.
#include "util.h"
__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int even[6] = {}, odd[6] = {};
  int *cur = even, *next = odd;
#pragma unroll
  for (int i = 0; i < 6; ++i) cur[i] = in[t + i];
  for (int step = 0; step < n; ++step) {
#pragma unroll
    for (int i = 0; i < 6; ++i) next[i] = (cur[i] + cur[(i + 1) % 6] * 3 + in[step]) & 1023;
    if (in[t + step] > 100) {
      int *held = cur;
      cur = next;
      next = held;
    }
  }
  out[t] = cur[0] + 3 * cur[5] + next[2];
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536);
  int *out = device_zeros<int>(4096);
  run<<<4, 128>>>(in, out, 51);
  return report(out, 4096);
}
