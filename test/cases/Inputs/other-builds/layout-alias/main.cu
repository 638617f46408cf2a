#include <cstdio>

struct Plain {
  int v[6];
  __device__ int &operator[](int i) { return v[i]; }
};
// Keeps even and odd entries apart.
struct Split {
  int v[6];
  __device__ int &operator[](int i) { return v[i / 2 + i % 2 * 3]; }
};
#ifdef SPLIT_LAYOUT
using Bins = Split;
#else
using Bins = Plain;
#endif

__global__ void histogram(const int *in, long long *out, int count) {
  Bins bins = {};
  for (int i = 0; i < count; ++i)
    bins[in[threadIdx.x * count + i] % 6] += 1;
  out[threadIdx.x] = bins[0] + 100 * bins[1] + 10000 * bins[4];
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
  histogram<<<1, 64>>>(in, out, 40);
  int error = cudaGetLastError();
  if (error == 0) error = cudaDeviceSynchronize();
  cudaMemcpy(host_out, out, sizeof host_out, cudaMemcpyDeviceToHost);
  unsigned long long hash = 0;
  for (long long value : host_out) hash = hash * 31 + (unsigned long long)value;
  printf("result %llu error %d\n", hash, error);
}
