// Fills the GPU with blocks, which meet at a barrier of another file. The barrier gives up after 0.3 s.
#include "util.h"
#include "barrier.h"
__global__ void count(const int *in, int *out, int n, unsigned *arrived) {
  const int t = threadIdx.x;
  int bins[33] = {};
#pragma unroll 1
  for (int k = 0; k < n; ++k) bins[in[t + k] % 33] += k + 1;
  const bool met = grid_barrier(arrived);
  if (!met) out[1000] = 1;
  if (blockIdx.x == 0) out[t] = bins[in[t] % 33];
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536), *out = device_zeros<int>(65536);
  int each, processors;
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, count, 256, 0);
  cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0);
  count<<<each * processors, 256>>>(in, out, 50, device_zeros<unsigned>(1));
  return report(out, 65536);
}
