#include <cstdio>

#if __cplusplus >= 202002L
#define CONSTEXPR20 constexpr
#else
#define CONSTEXPR20 inline
#endif

__host__ __device__ CONSTEXPR20 int day_of_year(int month, int day) {
  const short start[12] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
  return start[month] + day;
}

__global__ void dates(const int *in, long long *out) {
  out[threadIdx.x] = day_of_year(in[threadIdx.x] % 12, in[threadIdx.x] % 28);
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
  dates<<<1, 64>>>(in, out);
  int error = cudaGetLastError();
  if (error == 0) error = cudaDeviceSynchronize();
  cudaMemcpy(host_out, out, sizeof host_out, cudaMemcpyDeviceToHost);
  unsigned long long hash = 0;
  for (long long value : host_out) hash = hash * 31 + (unsigned long long)value;
  printf("result %llu error %d\n", hash, error);
}
