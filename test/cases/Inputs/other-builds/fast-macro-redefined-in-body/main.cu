#include "util.h"
#define THREADS 256
__global__ void __launch_bounds__(THREADS) push(int *v, int *out, int order) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int c[40];
  for (int i = 0; i < order; ++i) c[i] = v[t + i];
  for (int p = 1; p < order; ++p) for (int i = 0; i + p < order; ++i) c[i] = c[i + 1] - c[i];
// Only the first warp writes the summary.
#undef THREADS
#define THREADS 32
  out[t] = c[0] + (threadIdx.x < THREADS);
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 20), *out = device_zeros<int>(1 << 20);
  push<<<4, 256>>>(in, out, 6);
  return report(out, 1 << 20);
}
