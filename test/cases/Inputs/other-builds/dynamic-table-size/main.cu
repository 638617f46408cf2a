// Stages a lookup table in dynamic shared memory.
#include "util.h"
#include <iterator>
#ifndef ENTRIES
#define ENTRIES 1000
#endif
static int table[ENTRIES];
static __global__ void classify(const int *in, int *out, int entries, int n) {
  extern __shared__ int staged[];
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int i = threadIdx.x; i < entries; i += blockDim.x) staged[i] = in[i];
  __syncthreads();
  int count[24] = {};
  for (int j = 0; j < n; ++j) count[staged[in[t + j] % entries] % 24]++;
  out[t] = count[in[t] % 24];
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(1 << 18), *out = device_zeros<int>(1 << 18);
  for (int i = 0;
  i < ENTRIES;
  ++i) table[i] = i % 97;
  cudaMemcpy(in, table, sizeof table, cudaMemcpyHostToDevice);
  classify<<<8, 128, std::size(table) * sizeof(int)>>>(in, out, ENTRIES, 40);
  return report(out, 4096);
}
