#include "util.h"
struct Schedule {
  float step = 2.0f;
  __device__ float apply(const float *g, int n) {
    float moved[8];
    for (int i = 0; i < n; ++i) {
      moved[i] = g[i] * rsqrtf(step);
      step += 1.0f;
    }
    float most = 0;
    for (int i = 0; i < n; ++i) most = fmaxf(most, moved[i]);
    return most;
  }
};

__global__ void run(const float *in, float *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const float *row = in + t * 64;
  Schedule schedule;
  out[t] = schedule.apply(row, n);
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
