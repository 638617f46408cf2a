#include <cstdio>

#ifdef HIGH_DEPTH
typedef unsigned short pixel_t;
#else
typedef unsigned char pixel_t;
#endif

template <class Pixel>
__global__ void decode(const int *in, long long *out, int count) {
  Pixel palette[8];
#pragma unroll
  for (int i = 0; i < 8; ++i) palette[i] = Pixel(in[threadIdx.x * 8 + i]);
  long long sum = 0;
  for (int i = 0; i < count; ++i) sum += palette[in[1024 + threadIdx.x * count + i] & 7];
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
  decode<pixel_t><<<1, 64>>>(in, out, 16);
  int error = cudaGetLastError();
  if (error == 0) error = cudaDeviceSynchronize();
  cudaMemcpy(host_out, out, sizeof host_out, cudaMemcpyDeviceToHost);
  unsigned long long hash = 0;
  for (long long value : host_out) hash = hash * 31 + (unsigned long long)value;
  printf("result %llu error %d\n", hash, error);
}
