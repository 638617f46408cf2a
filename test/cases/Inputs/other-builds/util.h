#pragma once
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
template <class T> T *device_input(int n) {
  T *h = (T *)malloc(n * sizeof(T)), *d;
  for (int i = 0; i < n; ++i) h[i] = T((i * 2654435761u >> 9) % 1000);
  cudaMalloc(&d, n * sizeof(T));
  cudaMemcpy(d, h, n * sizeof(T), cudaMemcpyHostToDevice);
  free(h);
  return d;
}
template <class T> T *device_zeros(int n) {
  T *d;
  cudaMalloc(&d, n * sizeof(T));
  cudaMemset(d, 0, n * sizeof(T));
  return d;
}
template <class T> int report(const T *d, int n) {
  cudaError_t e = cudaGetLastError(), s = cudaDeviceSynchronize();
  T *h = (T *)calloc(n, sizeof(T));
  cudaMemcpy(h, d, n * sizeof(T), cudaMemcpyDeviceToHost);
  double sum = 0;
  for (int i = 0; i < n; ++i) sum += double(h[i]) * (i % 7 + 1);
  printf("result %.17g error %d\n", sum, int(e ? e : s));
  free(h);
  return 0;
}
