// Blurs samples through a helper that takes optional weights.
#include "util.h"
__constant__ const int *c_samples;
__device__ int tap(int i, const int *weights = nullptr) { return c_samples[i] * (weights ? weights[i & 7] : 1); }
__global__ void blur(int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 0; k < 8; ++k) out[t] += tap(t + k);
}
int main() {
  int *samples, *out, *start = device_input<int>(2048);
  cudaMalloc(&samples, 1024 * sizeof(int));
  cudaMalloc(&out, 256 * sizeof(int));
  cudaMemset(out, 0, 256 * sizeof(int));
  cudaMemcpy(samples, start, 1024 * sizeof(int), cudaMemcpyDeviceToDevice);
  cudaMemcpyToSymbol(c_samples, &samples, sizeof samples);
  blur<<<2, 128>>>(out);
  return report(out, 256);
}
