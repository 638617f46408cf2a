#include "util.h"
__device__ void wait_for(int *count, int goal) {
  asm volatile("{ .reg .pred p; .reg .s32 v;\n WAIT: ld.acquire.gpu.s32 v, [%0];\n setp.lt.s32 p, v, %1;\n @p bra WAIT; }" :: "l"(count), "r"(goal) : "memory");
}
static __global__ void two_phase(const int *in, int *out, int n, int *state) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[32] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 32] += k;
  out[t] = bins[in[t] % 32];
  __threadfence();
  __syncthreads();
  if (threadIdx.x == 0) {
    atomicAdd(state, 1);
    wait_for(state, gridDim.x);
    __threadfence();
  }
  __syncthreads();
  out[524288 + t] = bins[out[(t + 128) % (gridDim.x * blockDim.x)] % 32];
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 20), *out = device_zeros<int>(1 << 20);
  cudaDeviceProp gpu;
  cudaGetDeviceProperties(&gpu, 0);
  int per_sm;
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&per_sm, two_phase, 128, 0);
  const int blocks = gpu.multiProcessorCount * per_sm; // all resident at once
  two_phase<<<blocks, 128>>>(in, out, 50, device_zeros<int>(8192));
  return report(out, 1 << 20);
}
