#include "util.h"
struct Poller {
  int *counter, seen;
  __device__ void refresh(unsigned pause) { __nanosleep(pause); seen = atomicAdd(counter, 0); }
};
__global__ void __launch_bounds__(128, 16) two_phase(const int *in, int *out, int n, int *arrived) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[32] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 32] += k;
  out[t] = bins[in[t] % 32];
  __threadfence();
  __syncthreads();
  if (threadIdx.x == 0) {
    atomicAdd(arrived, 1);
    Poller poller = {arrived, 0};
    for (unsigned pause = 8; poller.seen < gridDim.x; pause = min(2 * pause, 256u)) poller.refresh(pause);
    __threadfence();
  }
  __syncthreads();
  out[524288 + t] = bins[out[(t + 128) % (gridDim.x * blockDim.x)] % 32];
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 20), *out = device_zeros<int>(1 << 20);
  cudaDeviceProp gpu;
  cudaGetDeviceProperties(&gpu, 0);
  // The launch bounds make 16 blocks fit on each multiprocessor.
  two_phase<<<gpu.multiProcessorCount * 16, 128>>>(in, out, 50, device_zeros<int>(1));
  return report(out, 1 << 20);
}
