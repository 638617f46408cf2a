#include <cstdio>

constexpr int HALO = 2;
constexpr int CELLS = 18;

__global__ void smooth(const int *in, long long *out, int cells) {
  long long line[CELLS + HALO] = {};
  for (int i = 0; i < cells; ++i)
    line[i + HALO] = in[threadIdx.x * CELLS + i];
  long long sum = 0;
#pragma unroll
  for (int i = 0; i < CELLS; ++i)
    sum = sum * 3 + line[i] + 2 * line[i + HALO];
  out[threadIdx.x] = sum;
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
  smooth<<<1, 64>>>(in, out, CELLS);
  int error = cudaGetLastError();
  if (error == 0) error = cudaDeviceSynchronize();
  cudaMemcpy(host_out, out, sizeof host_out, cudaMemcpyDeviceToHost);
  unsigned long long hash = 0;
  for (long long value : host_out) hash = hash * 31 + (unsigned long long)value;
  printf("result %llu error %d\n", hash, error);
}
