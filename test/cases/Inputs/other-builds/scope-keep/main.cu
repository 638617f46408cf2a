#include <cstdio>

#ifndef KEPT
#define KEPT 0 // leading taps that keep their initial value
#endif

__global__ void filter(const int *in, long long *out, int passes, int used) {
  long long total = 0;
  int first[24] = {3, 5, 7, 9};
  int second[24];
  for (int pass = 0; pass < passes; pass++) {
    for (int j = KEPT; j < 24; j++)
      if (j < used) first[j] = in[threadIdx.x + pass * 24 + j];
    for (int j = 0; j < 24; j++)
      if (j < used) total = (total * 3 + first[j]) & 0xffffff;
    for (int j = 0; j < 24; j++)
      if (j < used) second[j] = in[(total & 1023) + j];
    for (int j = 0; j < 24; j++)
      if (j < used) total = (total * 5 + second[j]) & 0xffffff;
  }
  out[threadIdx.x] = total;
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
  filter<<<1, 64>>>(in, out, 5, 20);
  int error = cudaGetLastError();
  if (error == 0) error = cudaDeviceSynchronize();
  cudaMemcpy(host_out, out, sizeof host_out, cudaMemcpyDeviceToHost);
  unsigned long long hash = 0;
  for (long long value : host_out) hash = hash * 31 + (unsigned long long)value;
  printf("result %llu error %d\n", hash, error);
}
