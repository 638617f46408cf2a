#include <cstdio>
__device__ int weigh(const int *weights, int count, int key) {
  return (weights[key % count] & 1023) * key;
}

template <class Out>
__global__ void run(const int *in, Out *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int x = in[t] & 63;
#ifdef HIGH_ORDER
  const int weights[20] = {in[t + 1], in[t + 2], in[t + 3], in[t + 4], in[t + 5], in[t + 6], in[t + 7], in[t + 8],
                           x, x + n, x * 2, x - 7, x * x, 3, x + 9, -x, x * n, x + 1, 5, x * 3};
#else
  const int weights[16] = {in[t + 1], in[t + 2], in[t + 3], in[t + 4], in[t + 5], in[t + 6],
                           x, x + n, x * 2, x - 7, x * x, 3, x + 9, -x, x * n, x + 1};
#endif
  int total = 0;
  for (int i = 0; i < n; ++i)
    total += weigh(weights, sizeof weights / sizeof weights[0], in[t * 8 + i] & 1023);
  out[t] = total;
}

int main() {
  const int T = 64, threads = 2 * T, words = threads * 256;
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
  run<<<2, T>>>(in, out, 6);
  int error = cudaGetLastError();
  const int late = cudaDeviceSynchronize();
  if (!error) error = late;
  cudaMemcpy(host, out, sizeof(int) * threads, cudaMemcpyDeviceToHost);
  unsigned sum = 0;
  for (int i = 0; i < threads; ++i) sum = sum * 31u + static_cast<unsigned>(host[i]);
  printf("result %u error %d\n", sum, error);
}
