#include <cstdio>
#include <cuda_runtime.h>
#ifdef USE_DOUBLE
typedef double real;
typedef double2 real2;
#else
typedef float real;
typedef float2 real2;
#endif
__global__ void __launch_bounds__(64) pairs(const int *in, int *out, int n) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  alignas(sizeof(real2)) real acc[24];
  for (int k = 0; k < 24; ++k) acc[k] = 0;
  for (int k = 0; k < 64; ++k) acc[in[(id + k * 7) % n] % 24] += k;
  real2 pair = reinterpret_cast<real2 *>(acc)[in[id] % 12];
  int r = int(pair.x + 2 * pair.y);
  out[id] = r;
}

int main() {
  const int n = 4096;
  int *in, *out;
  cudaMalloc(&in, n * sizeof(int));
  cudaMalloc(&out, n * sizeof(int));
  static int host[n];
  for (int i = 0; i < n; ++i) host[i] = (i * 2654435761u >> 12) & 1023;
  cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice);
  cudaMemset(out, 0, sizeof host);
  pairs<<<n / 64, 64>>>(in, out, n);
  int error = cudaGetLastError();
  int late = cudaDeviceSynchronize();
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  unsigned sum = 0;
  for (int i = 0; i < n; ++i) sum = sum * 31 + host[i];
  printf("result %u error %d\n", sum, error ? error : late);
}
