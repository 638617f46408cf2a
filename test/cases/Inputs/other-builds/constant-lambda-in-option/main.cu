// Sums windows of samples, then applies a bias that a build may smooth.
#include "util.h"
__constant__ const int *c_in;
__constant__ const int *c_bias;
__global__ void accumulate(int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 0; k < 8; ++k) out[t] += c_in[t + k] * c_bias[k];
}
__global__ void finish(int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] += c_bias[t];
#ifdef SMOOTH_BIAS
  auto clamped = [](int i) { return c_bias[min(max(i, 0), 255)]; };
  out[t] += clamped(t - 1) + clamped(t + 1);
#endif
}
static void fill(int *to, int n) { cudaMemcpy(to, device_input<int>(n), n * sizeof(int), cudaMemcpyDeviceToDevice); }
int main() {
  int *in;
  cudaMalloc(&in, 2048 * sizeof(int));
  fill(in, 2048);
  int *bias;
  cudaMalloc(&bias, 2048 * sizeof(int));
  fill(bias, 2048);
  int *out;
  cudaMalloc(&out, 2048 * sizeof(int));
  cudaMemset(out, 0, 2048 * sizeof(int));
  cudaMemcpyToSymbol(c_in, &in, sizeof in);
  cudaMemcpyToSymbol(c_bias, &bias, sizeof bias);
  accumulate<<<2, 128>>>(out);
  finish<<<2, 128>>>(out);
  return report(out, 2048);
}
