#include "util.h"

// All blocks are resident: 8 on each multiprocessor. A watchdog ends a wait of two seconds.
__device__ inline void grid_barrier(int *arrived) {
  __syncthreads();
  if (threadIdx.x == 0) {
    __threadfence();
    atomicAdd(arrived, 1);
    long long start = clock64();
    while (atomicAdd(arrived, 0) < int(gridDim.x))
      if (clock64() - start > 4000000000LL) __trap();
  }
  __syncthreads();
}

__global__ void __launch_bounds__(256, 8) relax(const int *in, int *out, int *arrived, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[30];
  for (int k = 0; k < 30; ++k) bins[k] = 0;
  for (int k = 0; k < n; ++k) bins[in[t + k] % 30] += k + 1;
  int best = bins[in[t] % 30];
#ifdef FUSED_STEPS
  grid_barrier(arrived);
  best += 1;
#endif
  out[t] = best;
}

int main() {
  int sms, threads;
  cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0);
  cudaDeviceGetAttribute(&threads, cudaDevAttrMaxThreadsPerMultiProcessor, 0);
  int blocks = sms * (threads / 256), count = blocks * 256;
  int *in = device_input<int>(count + 64), *out = device_zeros<int>(count);
  int *arrived = device_zeros<int>(1);
  relax<<<blocks, 256>>>(in, out, arrived, 40);
  return report(out, count);
}
