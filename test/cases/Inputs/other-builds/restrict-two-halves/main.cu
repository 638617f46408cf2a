#include <cstdio>
#include <cuda_runtime.h>
// The state holds three positions and then three velocities.
__device__ void advance(long long *__restrict__ pos, long long *__restrict__ vel, int wall, long long dt) {
  for (int k = 0; k < 3; ++k) vel[k] -= dt;
  pos[wall] = 0;
  for (int k = 0; k < 3; ++k) pos[k] += vel[k];
}
__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int *row = in + t * 64;
  long long state[6];
  for (int k = 0; k < 6; ++k) state[k] = row[k];
  for (int i = 0; i < n; ++i) advance(state, state + 3, row[8 + i] % 3, 2);
  for (int k = 0; k < 6; ++k) out[t * 6 + k] = int(state[k]);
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
