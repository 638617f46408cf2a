#include <cstdio>

#ifndef COARSE
#define COARSE 12
#endif
#ifndef PADDING
#define PADDING 0 // spare entries behind the output row
#endif

__global__ void relax(const int *in, long long *out, int sweeps) {
  long long a[COARSE], b[COARSE + PADDING];
  long long *cur = a, *next = b;
#pragma unroll
  for (int i = 0; i < COARSE; ++i) cur[i] = in[threadIdx.x * COARSE + i];
  for (int s = 0; s < sweeps; ++s) {
#pragma unroll
    for (int i = 0; i < COARSE; ++i) next[i] = (cur[i] * 3 + cur[(i + 1) % COARSE]) % 1009;
    long long *held = cur;
    cur = next;
    next = held;
  }
  out[threadIdx.x] = cur[0] + 3 * cur[COARSE - 1];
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
  relax<<<1, 64>>>(in, out, 7);
  int error = cudaGetLastError();
  if (error == 0) error = cudaDeviceSynchronize();
  cudaMemcpy(host_out, out, sizeof host_out, cudaMemcpyDeviceToHost);
  unsigned long long hash = 0;
  for (long long value : host_out) hash = hash * 31 + (unsigned long long)value;
  printf("result %llu error %d\n", hash, error);
}
