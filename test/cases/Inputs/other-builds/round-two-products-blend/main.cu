#include "util.h"


__global__ void run(const float *in, float *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const float *row = in + t * 64;
  float y[8];
  const float slope = row[63], gain = row[62];
  for (int i = 0; i < n; ++i) y[i] = i * slope + gain * row[i];
  float product = 1;
  for (int i = 0; i < n; ++i) product *= y[i];
  out[t] = product;
}

int main() {
  const int threads = 256;
  static float samples[threads * 64];
  for (int i = 0; i < threads * 64; ++i) samples[i] = 0.25f + (i * 2654435761u >> 9) % 1000 / 997.0f;
  float *in = device_zeros<float>(threads * 64), *out = device_zeros<float>(threads);
  cudaMemcpy(in, samples, sizeof samples, cudaMemcpyHostToDevice);
  run<<<2, 128>>>(in, out, 8);
  return report(out, threads);
}
