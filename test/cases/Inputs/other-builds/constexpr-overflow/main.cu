#include <cstdio>

#ifndef ITEMS
#define ITEMS 20
#endif
constexpr int kCached = 20;

template <bool MayOverflow>
__global__ void spread(const int *in, long long *out, int count) {
  long long cache[kCached] = {};
  long long rest = 0;
  for (int i = 0; i < count; ++i) {
    int value = in[threadIdx.x * count + i];
    if constexpr (MayOverflow) {
      if (i >= kCached) {
        rest += value;
        continue;
      }
    }
    cache[i] = value;
  }
#pragma unroll
  for (int i = 0; i < kCached; ++i) rest += cache[i] * (i + 2);
  out[threadIdx.x] = rest;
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
  spread<(ITEMS > kCached)><<<1, 64>>>(in, out, ITEMS);
  int error = cudaGetLastError();
  if (error == 0) error = cudaDeviceSynchronize();
  cudaMemcpy(host_out, out, sizeof host_out, cudaMemcpyDeviceToHost);
  unsigned long long hash = 0;
  for (long long value : host_out) hash = hash * 31 + (unsigned long long)value;
  printf("result %llu error %d\n", hash, error);
}
