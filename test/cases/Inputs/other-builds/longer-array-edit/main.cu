#include <cstdio>
#include <cuda_runtime.h>
constexpr int kTaps = 8;
static __global__ void filter(const int *in, int *out, int n) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  int r = 0;
  for (int pass = 0; pass < 1 + in[id] % 4; ++pass) {
    int taps[kTaps] = {1, 2, 4, 8, 4, 2, 1, 0};
    for (int k = 0; k < 32; ++k) taps[in[(id + k * 7 + pass) % n] % kTaps] += k;
    r += taps[in[id] % kTaps];
  }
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
  filter<<<n / 128, 128>>>(in, out, n);
  int error = cudaGetLastError();
  int late = cudaDeviceSynchronize();
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  unsigned sum = 0;
  for (int i = 0; i < n; ++i) sum = sum * 31 + host[i];
  printf("result %u error %d\n", sum, error ? error : late);
}
