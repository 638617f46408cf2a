#include "util.h"


__global__ void run(const float *in, float *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const float *row = in + t * 64;
  const float g = row[63];
  float term[10] = {g * row[0], g * row[1], g * row[2], g * row[3], g * row[4], g * row[5], g * row[6], g * row[7], g * row[8], g * row[9]};
  float sum = row[62];
  for (int i = 0; i < n; ++i) sum += term[i];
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
