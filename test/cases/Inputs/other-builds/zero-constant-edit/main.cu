#include <cstdio>
#include <cuda_runtime.h>
constexpr int kEmpty = 0;
static __global__ void last_seen(const int *in, int *out, int n) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  int slot[24] = {kEmpty, kEmpty, kEmpty, kEmpty, kEmpty, kEmpty, kEmpty, kEmpty,
                  kEmpty, kEmpty, kEmpty, kEmpty, kEmpty, kEmpty, kEmpty, kEmpty,
                  kEmpty, kEmpty, kEmpty, kEmpty, kEmpty, kEmpty, kEmpty, kEmpty};
  for (int k = 0; k < 64; ++k) slot[in[(id + k * 7) % n] % 24] += k + 1;
  int r = slot[in[id] % 24];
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
  last_seen<<<n / 128, 128>>>(in, out, n);
  int error = cudaGetLastError();
  int late = cudaDeviceSynchronize();
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  unsigned sum = 0;
  for (int i = 0; i < n; ++i) sum = sum * 31 + host[i];
  printf("result %u error %d\n", sum, error ? error : late);
}
