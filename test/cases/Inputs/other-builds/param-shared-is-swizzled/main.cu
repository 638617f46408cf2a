#include "util.h"
struct Row { int cell[16]; };
// Rows in shared memory are swizzled against bank conflicts.
__device__ int fetch(const int *row, int k) { return row[__isShared(row) ? k ^ (threadIdx.x & 15) : k]; }
__device__ __noinline__ int checksum(Row row, int k) { return fetch(row.cell, k & 15); }
__global__ void run(const int *in, int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  __shared__ Row rows[128];
  for (int k = 0; k < 16; ++k) rows[threadIdx.x].cell[k] = in[t + k];
  __syncthreads();
  out[t] = checksum(rows[127 - threadIdx.x], in[t]);
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 20), *out = device_zeros<int>(1 << 20);
  run<<<8, 128>>>(in, out);
  return report(out, 1 << 20);
}
