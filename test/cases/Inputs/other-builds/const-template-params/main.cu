#include "util.h"

#ifdef USE_DOUBLE
typedef double real;
#else
typedef float real;
#endif

template <class T> struct Params {
  const int *counts;
  int *levels;
  T gain;
};
__constant__ Params<real> c_params;

__global__ void quantize() {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 0; k < 8; ++k) c_params.levels[t] += int(c_params.counts[t + k] * c_params.gain);
}

int main() {
  int *in, *out;
  cudaMalloc(&in, 8192 * sizeof(int));
  cudaMalloc(&out, 4096 * sizeof(int));
  cudaMemcpy(in, device_input<int>(8192), 8192 * sizeof(int), cudaMemcpyDeviceToDevice);
  cudaMemset(out, 0, 4096 * sizeof(int));
  Params<real> params;
  params.counts = in;
  params.levels = out;
  params.gain = 123456.789;
  cudaMemcpyToSymbol(c_params, &params, sizeof params);
  quantize<<<32, 128>>>();
  return report(out, 4096);
}
