#include "util.h"


__global__ void run(const float *in, float *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const float *row = in + t * 64;
  float x[12];
  for (int i = 0; i < n; ++i) x[i] = row[i] + i * 0.1f;
  float volume = 1;
  for (int i = 0; i < n; ++i) volume *= x[i];
  out[t] = volume;
}

int main() {
  const int threads = 256;
  static float samples[threads * 64];
  for (int i = 0; i < threads * 64; ++i) samples[i] = 0.25f + (i * 2654435761u >> 9) % 1000 / 997.0f;
  float *in = device_zeros<float>(threads * 64), *out = device_zeros<float>(threads);
  cudaMemcpy(in, samples, sizeof samples, cudaMemcpyHostToDevice);
  run<<<2, 128>>>(in, out, 12);
  return report(out, threads);
}
