#include "util.h"
struct View { int *data; int size; };
// A view of shared memory is cleared by the whole block, any other by its owner.
__device__ void clear(View v) {
  if (__isShared(v.data)) for (int k = threadIdx.x; k < v.size; k += blockDim.x) v.data[k] = 0;
  else for (int k = 0; k < v.size; ++k) v.data[k] = 0;
}
static __global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[28];
  for (int pass = 0; pass < 2; ++pass) {
    clear(View{bins, 28});
    for (int k = 0; k < n; ++k) bins[in[t + k + pass] % 28] += k;
    out[t] += bins[in[t] % 28];
  }
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 20), *out = device_zeros<int>(1 << 20);
  run<<<8, 128>>>(in, out, 50);
  return report(out, 1 << 20);
}
