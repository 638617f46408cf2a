#include <cstdio>

#ifdef N
constexpr int kSamples = N;
#else
constexpr int kSamples = 20;
#endif

__global__ void histogram(const int *in, long long *out, int count) {
  long long bins[6] = {};
  for (int i = 0; i < count; ++i) bins[in[threadIdx.x * count + i] % 6] += i;
  out[threadIdx.x] = bins[0] + 3 * bins[1] + 5 * bins[2] + 7 * bins[3];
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
  histogram<<<1, 64>>>(in, out, kSamples);
  int error = cudaGetLastError();
  if (error == 0) error = cudaDeviceSynchronize();
  cudaMemcpy(host_out, out, sizeof host_out, cudaMemcpyDeviceToHost);
  unsigned long long hash = 0;
  for (long long value : host_out) hash = hash * 31 + (unsigned long long)value;
  printf("result %llu error %d\n", hash, error);
}
