#include <cstdio>
#ifndef MAX_TERMS
#define MAX_TERMS 8
#endif
struct Inline { int data[8]; };
struct Pooled { int *data; };

// Small problems stay in the thread, large ones use the pool.
template <int Terms>
__device__ auto make_scratch(int *pool) {
  if constexpr (Terms <= 8)
    return Inline{};
  else
    return Pooled{pool};
}

__global__ void run(const int *in, int *out, int *pool, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  auto work = make_scratch<MAX_TERMS>(pool + t * MAX_TERMS);
  for (int i = 0; i < n; ++i)
    work.data[i] = in[t * 8 + i] & 255;
  int total = 0;
  for (int i = 0; i < n; ++i)
    total += work.data[i] * (total % 7 + 1);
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
  run<<<2, T>>>(in, out, out + threads, MAX_TERMS - 2);
  int error = cudaGetLastError();
  const int late = cudaDeviceSynchronize();
  if (!error) error = late;
  cudaMemcpy(host, out, sizeof(int) * threads, cudaMemcpyDeviceToHost);
  unsigned sum = 0;
  for (int i = 0; i < threads; ++i) sum = sum * 31u + static_cast<unsigned>(host[i]);
  printf("result %u error %d\n", sum, error);
}
