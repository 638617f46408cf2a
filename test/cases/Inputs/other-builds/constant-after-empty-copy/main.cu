// An optional table of no entries is copied first. The host relies on the pointer's copy to wait.
#include "util.h"
__constant__ int c_extra[16];
__constant__ const int *c_in;
__global__ void checksum(const int *in, int *total) {
  int s = 0;
  for (int pass = 0; pass < 300; ++pass)
    for (int i = 0; i < 4096; ++i) s = (s * 3 + in[i]) % 1009;
  *total = s + 1;
}
__global__ void spread(int *out, int offset, int extras) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 0; k < 8; ++k) out[t] += c_in[t] + offset;
  for (int k = 0; k < extras; ++k) out[t] += c_extra[k];
}
int main(int argc, char **) {
  static int host[4096];
  for (int i = 0; i < 4096; ++i) host[i] = i * 37 % 1000;
  int *a, *b;
  cudaMalloc(&a, sizeof host);
  cudaMalloc(&b, sizeof host);
  cudaMemcpy(a, host, sizeof host, cudaMemcpyHostToDevice);
  cudaMemset(b, 0, sizeof host);
  int *total, extra[16] = {}, extras = argc - 1;
  cudaMallocHost(&total, sizeof(int));
  *total = 0;
  checksum<<<1, 1>>>(a, total);
  cudaMemcpyToSymbol(c_extra, extra, extras * sizeof(int));
  cudaMemcpyToSymbol(c_in, &a, sizeof a);
  spread<<<4, 128>>>(b, *total, extras);
  cudaError_t e = cudaGetLastError(), s = cudaDeviceSynchronize();
  cudaMemcpy(host, b, sizeof host, cudaMemcpyDeviceToHost);
  unsigned hash = 0;
  for (int v : host) hash = hash * 31 + v;
  printf("result %u error %d\n", hash, int(e ? e : s));
}
