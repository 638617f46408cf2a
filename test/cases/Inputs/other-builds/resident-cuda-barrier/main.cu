#include "util.h"
#include <cuda/barrier>
#include <new>
using Barrier = cuda::barrier<cuda::thread_scope_device>;
static __global__ void two_phase(const int *in, int *out, int n, Barrier *all) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[32] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 32] += k;
  out[t] = bins[in[t] % 32];
  __threadfence();
  __syncthreads();
  if (threadIdx.x == 0) { all->arrive_and_wait(); }
  __syncthreads();
  out[524288 + t] = bins[out[(t + 128) % (gridDim.x * blockDim.x)] % 32];
}
int main() {
  int *in = device_input<int>(1048576), *out = device_zeros<int>(1048576);
  cudaDeviceProp gpu;
  cudaGetDeviceProperties(&gpu, 0);
  int per_sm;
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&per_sm, two_phase, 128, 0);
  const int blocks = gpu.multiProcessorCount * per_sm; // all resident at once
  Barrier *all;
  cudaMallocManaged(&all, sizeof *all);
  new (all) Barrier(blocks);
  two_phase<<<blocks, 128>>>(in, out, 50, all);
  return report(out, 1048576);
}
