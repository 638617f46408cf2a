#include <cstdio>

template <class Range>
__device__ long long horner(const Range &coefficients, int count, int x) {
  long long sum = 0;
  for (int i = 0; i < count; ++i)
    sum = (sum * x + coefficients[i]) % 1000003;
  return sum;
}

__global__ void evaluate(const int *in, long long *out, int count) {
  const int *row = in + threadIdx.x * 12;
  long long scaled[12];
#pragma unroll
  for (int i = 0; i < 12; ++i) scaled[i] = 2 * row[i] + 1;
  out[threadIdx.x] = horner(scaled, count, 7);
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
  evaluate<<<1, 64>>>(in, out, 11);
  int error = cudaGetLastError();
  if (error == 0) error = cudaDeviceSynchronize();
  cudaMemcpy(host_out, out, sizeof host_out, cudaMemcpyDeviceToHost);
  unsigned long long hash = 0;
  for (long long value : host_out) hash = hash * 31 + (unsigned long long)value;
  printf("result %llu error %d\n", hash, error);
}
