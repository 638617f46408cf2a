#include <cstdio>
#include <cuda_runtime.h>
__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int *row = in + t * 64;
  float term[16], sum = 0;
  for (int i = 0; i < n; ++i) term[i] = row[i] - 500.0f;
  for (int i = 0; i < n; ++i) sum += term[i] / (2 * i + 3);
  out[t] = __float_as_int(sum);
}

int main() {
  const int threads = 256, words = threads * 64;
  static int host[words];
  unsigned seed = 12345;
  for (int i = 0; i < words; ++i) {
    seed = seed * 1664525u + 1013904223u;
    host[i] = int(seed >> 12) % 1000;
  }
  int *in, *out;
  cudaMalloc(&in, sizeof host);
  cudaMalloc(&out, sizeof host);
  cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice);
  cudaMemset(out, 0, sizeof host);
  run<<<2, 128>>>(in, out, 4);
  int error = cudaGetLastError();
  const int late = cudaDeviceSynchronize();
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  unsigned sum = 0;
  for (int i = 0; i < words; ++i) sum = sum * 31u + unsigned(host[i]);
  printf("result %u error %d\n", sum, error ? error : late);
}
