#include <cstdio>
#include <cuda_runtime.h>
#ifndef WINDOW
#define WINDOW 12
#endif
__global__ void __launch_bounds__(128) split(const int *in, int *out, int n) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  int even[WINDOW];
  int odd[WINDOW];
  int *e = even, *o = odd;
  for (int k = 0; k < WINDOW; ++k) {
    int v = in[(id + k * 7) % n];
    if (v & 1) *o++ = v; else *e++ = v;
  }
  int r = 0;
  while (e != even) r = (r * 3 + *--e) % 1009;
  while (o != odd) r = (r * 5 + *--o) % 1009;
  out[id] = r;
}

int main() {
  const int n = 4096;
  int *in, *out;
  cudaMalloc(&in, n * sizeof(int));
  cudaMalloc(&out, n * sizeof(int));
  static int host[n];
  for (int i = 0; i < n; ++i) host[i] = (i * 2654435761u >> 12) & 1023;
  cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice);
  cudaMemset(out, 0, sizeof host);
  split<<<n / 128, 128>>>(in, out, n);
  int error = cudaGetLastError();
  int late = cudaDeviceSynchronize();
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  unsigned sum = 0;
  for (int i = 0; i < n; ++i) sum = sum * 31 + host[i];
  printf("result %u error %d\n", sum, error ? error : late);
}
