// Applies each filter of a bank to the window of a thread. A build sets the length of the window.
#include "util.h"
#ifndef TAPS
#define TAPS 8
#endif
struct Bank { const int *src; const int *taps; int *dst; };
__constant__ Bank c_bank;
__global__ void filter_bank(int filters) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int f = 0; f < filters; ++f) {
    int sum = 0;
#pragma unroll
    for (int k = 0; k < TAPS; ++k) sum += c_bank.src[t + k] * c_bank.taps[f * TAPS + k];
    c_bank.dst[f * 1024 + t] = sum;
  }
}
static void fill(int *to, int n) { cudaMemcpy(to, device_input<int>(n), n * sizeof(int), cudaMemcpyDeviceToDevice); }
int main() {
  int *signal, *taps, *bands;
  cudaMalloc(&signal, 8192);
  cudaMalloc(&taps, 8192);
  cudaMalloc(&bands, 16 * 4096);
  fill(signal, 2048), fill(taps, 2048), fill(bands, 16384);
  const Bank bank{signal, taps, bands};
  cudaMemcpyToSymbol(c_bank, &bank, sizeof bank);
  filter_bank<<<1, 1024>>>(16);
  return report(bands, 16384);
}
