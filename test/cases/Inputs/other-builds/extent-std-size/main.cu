// A scratch buffer as long as a window.
#include "util.h"
#include <cuda/std/array>
#ifndef WINDOW
#define WINDOW 6
#endif
__device__ void bump(int *count, int bin) { count[bin] += 1; }
__global__ void k(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  cuda::std::array<int, WINDOW> weights{};
  weights[0] = 2;
  int count[weights.size()] = {};
  for (int j = 0; j < n; ++j) bump(count, in[t + j] % WINDOW);
  out[t] = count[1] * weights[0] + count[WINDOW - 1];
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(1 << 18), *out = device_zeros<int>(1 << 18);
  k<<<8, 128>>>(in, out, 40);
  return report(out, 4096);
}
