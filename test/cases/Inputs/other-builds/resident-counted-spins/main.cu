#include "util.h"
static __global__ void two_phase(const int *in, int *out, int n, int *state) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[32] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 32] += k;
  out[t] = bins[in[t] % 32];
  __threadfence();
  __syncthreads();
  if (threadIdx.x == 0) {
    int arrived = atomicAdd(state, 1) + 1, spins = 0;
    for (; arrived < gridDim.x; ++spins) arrived = atomicAdd(state, 0);
    atomicMax(state + 1, spins);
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
