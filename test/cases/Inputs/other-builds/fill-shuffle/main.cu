#include "util.h"
__global__ void run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int mine = in[t];
  int lanes[128];
  for (int k = 0; k < n; ++k) lanes[k] = __reduce_add_sync(~0u, mine >> (k & 7));
  if (mine & 1) out[t] = lanes[mine % n];
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(512);
  run<<<4, 64>>>(in, out, 100);
  return report(out, 512);
}
