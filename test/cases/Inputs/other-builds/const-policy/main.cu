#include "util.h"

__constant__ const int *c_table;
__constant__ int *c_out;

struct Tabulated {
  static __device__ int at(int i) { return c_table[i]; }
};
struct Analytic {
  static __device__ int at(int i) { return i * i % 1000; }
};
#ifdef ANALYTIC
using Potential = Analytic;
#else
using Potential = Tabulated;
#endif

__global__ void window() {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 0; k < 8; ++k) c_out[t] += Potential::at(t + k);
}

int main() {
  int *in, *out;
  cudaMalloc(&in, 8192 * sizeof(int));
  cudaMalloc(&out, 4096 * sizeof(int));
  cudaMemset(in, 1, 8192 * sizeof(int));
  cudaMemset(out, 0, 4096 * sizeof(int));
  cudaMemcpyToSymbol(c_table, &in, sizeof in);
  cudaMemcpyToSymbol(c_out, &out, sizeof out);
  window<<<32, 128>>>();
  return report(out, 4096);
}
