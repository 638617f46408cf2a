#include <cstdio>
#ifdef FULL_PALETTE
#define PALETTE full
#define COLOURS 32
#else
#define PALETTE corners
#define COLOURS 16
#endif

__device__ int shade(const int *palette, int colour) { return palette[colour] >> 1; }

__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int *full = in + 32 * t;
  const int corners[16] = {full[17], full[19], full[20], full[24], full[28], full[31],
                           full[0], full[1], full[2], full[7], full[8], full[3], full[5], full[10], full[12], full[15]};
  int total = 0;
  for (int i = 0; i < n; ++i)
    total += shade(PALETTE, in[t * 8 + i] % COLOURS);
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
