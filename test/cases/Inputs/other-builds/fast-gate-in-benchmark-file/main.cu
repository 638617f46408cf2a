// A benchmark library holds the stream, for at most 0.3 s, until the host has queued all the work.
#include "util.h"
#include "bench.h"
__global__ void count(const int *in, int *out, int n) {
  const int t = (blockIdx.x * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  int bins[24] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 24] += k + 1;
  out[t] += bins[in[t] % 24];
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536), *out = device_zeros<int>(65536);
  cudaFuncAttributes loaded;
  cudaFuncGetAttributes(&loaded, count); // loads the kernel
  int *go;
  cudaHostAlloc(&go, sizeof(int), cudaHostAllocMapped);
  *go = 1;
  hold_stream(go, out);
  cudaDeviceSynchronize();
  *(volatile int *)go = 0;
  hold_stream(go, out);
  for (int k = 0; k < 4; ++k) {
    count<<<4, 128>>>(in, out, 50);
  }
  *(volatile int *)go = 1;
  return report(out, 65536);
}
