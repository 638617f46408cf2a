// Sums a window of samples, with an optional mask as the kernel's last argument.
#include "util.h"
__constant__ const int *c_samples;
__global__ void window_sum(int *out, const int *mask = nullptr) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (mask && mask[t] % 2) return;
  for (int k = 0; k < 8; ++k) out[t] += c_samples[t + k];
}
int main() {
  int *samples, *out, *start = device_input<int>(2048);
  cudaMalloc(&samples, 1024 * sizeof(int));
  cudaMalloc(&out, 256 * sizeof(int));
  cudaMemset(out, 0, 256 * sizeof(int));
  cudaMemcpy(samples, start, 1024 * sizeof(int), cudaMemcpyDeviceToDevice);
  cudaMemcpyToSymbol(c_samples, &samples, sizeof samples);
  window_sum<<<2, 128>>>(out);
  return report(out, 256);
}
