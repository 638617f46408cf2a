// Two frames that a rebuild removes. On a GPU the table's fix wins, and the
// chain loses: a whole warp uses one index, which local memory serves well.
#include <cstdio>

__global__ void lookUp(int *out) {
  const short start[12] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
  out[blockIdx.x * blockDim.x + threadIdx.x] = start[threadIdx.x % 12];
}

__global__ void tally(int *out, int rounds) {
  int bins[32] = {};
  unsigned state = blockIdx.x;
  for (int round = 0; round < rounds; ++round) {
    state = state * 1664525u + 1013904223u;
    bins[state >> 27] += threadIdx.x;
  }
  out[blockIdx.x * blockDim.x + threadIdx.x] = bins[rounds & 31];
}

int main() {
  int *out;
  cudaMalloc(&out, 65536 * 256 * sizeof(int));
  lookUp<<<65536, 256>>>(out);
  tally<<<2048, 256>>>(out, 2000);
  cudaError_t status = cudaDeviceSynchronize();
  std::puts(cudaGetErrorString(status));
  return status != cudaSuccess;
}
