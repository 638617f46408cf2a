#include <cstdio>
#ifndef GROUPS
#define GROUPS 4
#endif
struct Tally { double flux[GROUPS]; };

__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  Tally tally = {};
  for (int i = 0; i < n; ++i) {
    const int event = in[t * 8 + i];
    const double weight = event >> 12;
    tally.flux[event % GROUPS] += weight;
  }
  double moment = 0;
  for (int g = 0; g < GROUPS; ++g) moment += (g + 1) * tally.flux[g];
  out[t] = (int)moment;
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
  run<<<2, T>>>(in, out, 6);
  int error = cudaGetLastError();
  const int late = cudaDeviceSynchronize();
  if (!error) error = late;
  cudaMemcpy(host, out, sizeof(int) * threads, cudaMemcpyDeviceToHost);
  unsigned sum = 0;
  for (int i = 0; i < threads; ++i) sum = sum * 31u + static_cast<unsigned>(host[i]);
  printf("result %u error %d\n", sum, error);
}
