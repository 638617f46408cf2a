#include <cstdio>
#ifdef GLOBAL_SCRATCH
#define SCRATCH(name, size) int *name = pool + t * (size)
#else
#define SCRATCH(name, size) int name[size]
#endif

__global__ void run(const int *in, int *out, int *pool, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  SCRATCH(work, 8);
  for (int i = 0; i < n; ++i)
    work[i] = in[t * 8 + i] & 255;
  int total = 0;
  for (int i = 0; i < n; ++i)
    total += work[i] * (total % 7 + 1);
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
  run<<<2, T>>>(in, out, out + threads, 6);
  int error = cudaGetLastError();
  const int late = cudaDeviceSynchronize();
  if (!error) error = late;
  cudaMemcpy(host, out, sizeof(int) * threads, cudaMemcpyDeviceToHost);
  unsigned sum = 0;
  for (int i = 0; i < threads; ++i) sum = sum * 31u + static_cast<unsigned>(host[i]);
  printf("result %u error %d\n", sum, error);
}
