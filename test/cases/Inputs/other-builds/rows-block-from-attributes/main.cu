// Counts values with as many threads in a block as the kernel can take, and sums them by block.
#include "util.h"
__global__ void count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
    int bins[32] = {};
    for (int k = 0; k < n; ++k) bins[in[t + k] % 32] += k;
    int best = bins[in[t] % 32] + 3 * bins[in[t + 1] % 32];
  atomicAdd(&out[blockIdx.x], best);
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  cudaFuncAttributes a;
  cudaFuncGetAttributes(&a, count);
  int threads = a.maxThreadsPerBlock / 8;
  count<<<4096 / threads, threads>>>(in, out, 100);
  return report(out, 4096);
}
