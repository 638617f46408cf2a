#include <cstdio>
#include <algorithm>

constexpr int kCapacity = 9;
constexpr int kWindow = 9;

__global__ void median(const int *in, long long *out) {
  int window[kCapacity] = {};
  window[0] = -1; // sentinel
#pragma unroll
  for (int i = 1; i < kWindow; ++i) window[i] = in[threadIdx.x + i];
  std::sort(window, window + kWindow);
  out[threadIdx.x] = window[kWindow / 2];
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
  median<<<1, 64>>>(in, out);
  int error = cudaGetLastError();
  if (error == 0) error = cudaDeviceSynchronize();
  cudaMemcpy(host_out, out, sizeof host_out, cudaMemcpyDeviceToHost);
  unsigned long long hash = 0;
  for (long long value : host_out) hash = hash * 31 + (unsigned long long)value;
  printf("result %llu error %d\n", hash, error);
}
