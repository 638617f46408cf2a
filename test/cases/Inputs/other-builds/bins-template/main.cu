#include <cstdio>
#ifndef BINS
#define BINS 6
#endif

template <int Bins>
__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned counts[Bins] = {};
  for (int i = 0; i < n; ++i) counts[in[t * 8 + i] % Bins] += i + 1;
  unsigned hash = 0;
  for (int b = 0; b < Bins; ++b) hash = hash * 33 + counts[b];
  out[t] = hash;
}

int main() {
  const int T = 1024, threads = 2 * T, words = threads * 256;
  static int host[words];
  unsigned seed = 12345;
  for (int i = 0; i < words; ++i) {
    seed = seed * 1664525u + 1013904223u;
    host[i] = static_cast<int>(seed >> 12);
  }
  int *in, *out;
  cudaMalloc(&in, sizeof host);
  cudaMalloc(&out, sizeof host);
  cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice);
  cudaMemset(out, 0, sizeof host);
  run<BINS><<<2, T>>>(in, out, 6);
  int error = cudaGetLastError();
  const int late = cudaDeviceSynchronize();
  if (!error) error = late;
  cudaMemcpy(host, out, sizeof(int) * threads, cudaMemcpyDeviceToHost);
  unsigned sum = 0;
  for (int i = 0; i < threads; ++i) sum = sum * 31u + static_cast<unsigned>(host[i]);
  printf("result %u error %d\n", sum, error);
}
