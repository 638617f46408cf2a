#include "util.h"
// The address of the static tells the log which stage wrote last.
__device__ const void *last_stage;
__device__ int stage_changes;
__global__ void tally(const int *in, int *out, int n) {
  static const char stage[] = "tally";
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[28] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 28] += k;
  out[t] += bins[in[t] % 28];
  if (t == 0) {
    if (last_stage != stage) out[4096] += 1000;
    last_stage = stage;
  }
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 20), *out = device_zeros<int>(1 << 20);
  tally<<<8, 128>>>(in, out, 50);
  cudaLaunchConfig_t config = {};
  config.gridDim = 8;
  config.blockDim = 128;
  cudaLaunchKernelEx(&config, tally, (const int *)in, out, 50);
  return report(out, 1 << 20);
}
