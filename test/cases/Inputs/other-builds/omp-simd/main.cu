#include <cstdio>

__host__ __device__ inline long long energy(const int *row, int count) {
  long long squares[12] = {};
#if defined(_OPENMP) && !defined(__CUDA_ARCH__)
#pragma omp simd
#endif
  for (int i = 0; i < count; ++i)
    squares[i] = row[i] * row[i];
  return squares[0] + 2ll * squares[1] + 3ll * squares[2] + 4ll * squares[3] +
         5ll * squares[4] + 6ll * squares[5] + 7ll * squares[6] + 8ll * squares[7];
}

__global__ void energies(const int *in, long long *out, int count) {
  out[threadIdx.x] = energy(in + threadIdx.x * 12, count);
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
  energies<<<1, 64>>>(in, out, 7);
  if (energy(host_in, 7) < 0) return 1;
  int error = cudaGetLastError();
  if (error == 0) error = cudaDeviceSynchronize();
  cudaMemcpy(host_out, out, sizeof host_out, cudaMemcpyDeviceToHost);
  unsigned long long hash = 0;
  for (long long value : host_out) hash = hash * 31 + (unsigned long long)value;
  printf("result %llu error %d\n", hash, error);
}
