#include <cstdio>

#ifndef FEATURES
#define FEATURES 8
#endif

__global__ void accumulate(const int *in, long long *out, int features, int rows) {
  long long sum[FEATURES] = {};
  for (int r = 0; r < rows; ++r)
    for (int f = 0; f < features; ++f)
      sum[f] = sum[f] * 3 + in[threadIdx.x + r * features + f];
  long long best = 0;
  for (int f = 0; f < features; ++f) best = max(best, sum[f]);
  out[threadIdx.x] = best;
}

int main() {
  static int host_in[65536];
  static long long host_out[1024];
  unsigned state = 12345;
  for (int &value : host_in) {
    state = state * 1664525u + 1013904223u;
    value = int((state >> 8) % 1000);
  }
  int *in;
  long long *out;
  cudaMalloc(&in, sizeof host_in);
  cudaMalloc(&out, sizeof host_out);
  cudaMemcpy(in, host_in, sizeof host_in, cudaMemcpyHostToDevice);
  cudaMemset(out, 0, sizeof host_out);
  accumulate<<<1, 1024>>>(in, out, FEATURES, 6);
  int error = cudaGetLastError();
  if (error == 0) error = cudaDeviceSynchronize();
  cudaMemcpy(host_out, out, sizeof host_out, cudaMemcpyDeviceToHost);
  unsigned long long hash = 0;
  for (long long value : host_out) hash = hash * 31 + (unsigned long long)value;
  printf("result %llu error %d\n", hash, error);
}
