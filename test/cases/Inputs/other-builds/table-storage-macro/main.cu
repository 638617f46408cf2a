#include <cstdio>

#ifdef STATIC_TABLES
#define TABLE static const
#else
#define TABLE const
#endif

__global__ void substitute(const int *in, long long *out) {
  TABLE unsigned char box[16] = {12, 5, 6, 11, 9, 0, 10, 13, 3, 14, 15, 8, 4, 7, 1, 2};
  out[threadIdx.x] = box[in[threadIdx.x] & 15];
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
  substitute<<<1, 64>>>(in, out);
  int error = cudaGetLastError();
  if (error == 0) error = cudaDeviceSynchronize();
  cudaMemcpy(host_out, out, sizeof host_out, cudaMemcpyDeviceToHost);
  unsigned long long hash = 0;
  for (long long value : host_out) hash = hash * 31 + (unsigned long long)value;
  printf("result %llu error %d\n", hash, error);
}
