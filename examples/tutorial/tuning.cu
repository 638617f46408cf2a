// A kernel with a frame, one without, and one with a frame that is never launched.
#include <cstdio>

constexpr int kCount = 1 << 18;

__global__ void histogram(const int *keys, int *out, int rounds) {
  int bins[16] = {};
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 0; k < rounds; ++k)
    bins[(keys[i] + k * k) & 15] += k;
  out[i] = bins[keys[i] & 15];
}

__global__ void decay(const float *rates, float *out, int steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int t = 1; t <= steps; ++t)
    sum += expf(-0.01f * rates[i] * t) / (rates[i] + t);
  out[i] = sum;
}

__global__ void unused(int *out) {
  const short primes[12] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  *out = primes[*out];
}

int main() {
  static int keys[kCount];
  static float rates[kCount];
  for (int i = 0; i < kCount; ++i) {
    keys[i] = i * 7 + i / 5;
    rates[i] = 1 + i % 9;
  }
  int *device_keys, *counts;
  float *device_rates, *sums;
  cudaMalloc(&device_keys, sizeof keys);
  cudaMalloc(&counts, sizeof keys);
  cudaMalloc(&device_rates, sizeof rates);
  cudaMalloc(&sums, sizeof rates);
  cudaMemcpy(device_keys, keys, sizeof keys, cudaMemcpyHostToDevice);
  cudaMemcpy(device_rates, rates, sizeof rates, cudaMemcpyHostToDevice);
  histogram<<<kCount / 128, 128>>>(device_keys, counts, 100);
  decay<<<kCount / 128, 128>>>(device_rates, sums, 400);
  return cudaDeviceSynchronize() != cudaSuccess;
}
