#include <cstdio>
#include <cuda_runtime.h>
#ifdef USE_DOUBLE
typedef double real;
#else
typedef float real;
#endif
struct Sample { real weight, value; };
static __global__ void blend(const int *in, int *out, int n) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  Sample cells[13];
  for (int k = 0; k < 13; ++k) { cells[k].weight = 1; cells[k].value = 0; }
  for (int k = 0; k < 64; ++k) {
    int v = in[(id + k * 7) % n];
    cells[v % 13].weight += 1;
    cells[v % 13].value += v;
  }
  int r = int(cells[in[id] % 13].value + cells[in[id] % 13].weight);
  out[id] = r;
}

int main() {
  const int n = 4096;
  int *in, *out;
  cudaMalloc(&in, n * sizeof(int));
  cudaMalloc(&out, n * sizeof(int));
  static int host[n];
  for (int i = 0; i < n; ++i) host[i] = (i * 1354435761u >> 12) & 1023;
  cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice);
  cudaMemset(out, 0, sizeof host);
  blend<<<n / 256, 256>>>(in, out, n);
  int error = cudaGetLastError();
  int late = cudaDeviceSynchronize();
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  unsigned sum = 0;
  for (int i = 0; i < n; ++i) sum = sum * 31 + host[i];
  printf("result %u error %d\n", sum, error ? error : late);
}
