#include <cstdio>

__device__ inline long long take(long long &stock) {
  long long had = stock;
  stock /= 2;
  return had;
}
#ifdef DEPLETE
#define HARVEST(x) take(x)
#else
#define HARVEST(x) (x)
#endif

__global__ void forage(const int *in, long long *out, int visits) {
  long long food[6];
#pragma unroll
  for (int i = 0; i < 6; ++i) food[i] = in[threadIdx.x * 6 + i];
  long long eaten = 0;
  for (int v = 0; v < visits; ++v) {
    int site = in[1024 + threadIdx.x * visits + v] % 6;
    eaten += HARVEST(food[site]);
  }
  out[threadIdx.x] = eaten;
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
  forage<<<1, 64>>>(in, out, 10);
  int error = cudaGetLastError();
  if (error == 0) error = cudaDeviceSynchronize();
  cudaMemcpy(host_out, out, sizeof host_out, cudaMemcpyDeviceToHost);
  unsigned long long hash = 0;
  for (long long value : host_out) hash = hash * 31 + (unsigned long long)value;
  printf("result %llu error %d\n", hash, error);
}
