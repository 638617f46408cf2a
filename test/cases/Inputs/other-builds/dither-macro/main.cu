#include <cstdio>

__device__ inline unsigned next_random(unsigned &seed) {
  seed = seed * 1103515245u + 12345u;
  return seed >> 28;
}
#ifdef DITHER
#define NOISE next_random(seed)
#else
#define NOISE 0u
#endif

__global__ void deposit(const int *in, long long *out, int count) {
  unsigned seed = threadIdx.x + 1;
  unsigned long long energy[6] = {};
  for (int i = 0; i < count; ++i) {
    unsigned hit = in[threadIdx.x * count + i];
    energy[hit % 6] += hit + NOISE;
  }
  out[threadIdx.x] = energy[0] + 3ll * energy[1] + 5ll * energy[2] + 7ll * energy[3] + seed % 7;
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
  deposit<<<1, 64>>>(in, out, 20);
  int error = cudaGetLastError();
  if (error == 0) error = cudaDeviceSynchronize();
  cudaMemcpy(host_out, out, sizeof host_out, cudaMemcpyDeviceToHost);
  unsigned long long hash = 0;
  for (long long value : host_out) hash = hash * 31 + (unsigned long long)value;
  printf("result %llu error %d\n", hash, error);
}
