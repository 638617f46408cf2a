#include "util.h"


__global__ void run(const float *in, float *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const float *row = in + t * 64;
  int degree[80];
  for (int i = 0; i < n; ++i) degree[i] = 2 * i + 3;
  float norm = row[0];
  for (int k = 0; k < 8; ++k) norm *= rsqrtf(degree[k]);
  out[t] = norm + degree[int(row[1] * 1000) % n];
}

int main() {
  const int threads = 256;
  static float samples[threads * 64];
  for (int i = 0; i < threads * 64; ++i) samples[i] = 0.25f + (i * 2654435761u >> 9) % 1000 / 997.0f;
  float *in = device_zeros<float>(threads * 64), *out = device_zeros<float>(threads);
  cudaMemcpy(in, samples, sizeof samples, cudaMemcpyHostToDevice);
  run<<<2, 128>>>(in, out, 20);
  return report(out, threads);
}
