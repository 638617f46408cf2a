#include "util.h"


__global__ void run(const float *in, float *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const float *row = in + t * 64;
  float logp[10];
  for (int i = 0; i < 10; ++i) logp[i] = __logf(row[i]);
  float sum = row[62];
  for (int i = 0; i < n; ++i) sum += logp[i];
  out[t] = sum;
}

int main() {
  const int threads = 256;
  static float samples[threads * 64];
  for (int i = 0; i < threads * 64; ++i) samples[i] = 0.25f + (i * 2654435761u >> 9) % 1000 / 997.0f;
  float *in = device_zeros<float>(threads * 64), *out = device_zeros<float>(threads);
  cudaMemcpy(in, samples, sizeof samples, cudaMemcpyHostToDevice);
  run<<<2, 128>>>(in, out, 7);
  return report(out, threads);
}
