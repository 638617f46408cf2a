// Settles each customer's transfers into one of the customer's four accounts.
#include "util.h"
__constant__ int *c_accounts;
__device__ __noinline__ void settle(int &balance, int first, unsigned sources) {
  for (int k = 0; k < 8; ++k) balance += c_accounts[first + (sources >> 2 * k & 3)] / 4;
}
__global__ void close_day() {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  settle(c_accounts[4 * t + t % 4], 4 * t, t * 2654435761u >> 8);
}
int main() {
  int *accounts, *start = device_input<int>(1024);
  cudaMalloc(&accounts, 1024 * sizeof(int));
  cudaMemcpy(accounts, start, 1024 * sizeof(int), cudaMemcpyDeviceToDevice);
  cudaMemcpyToSymbol(c_accounts, &accounts, sizeof accounts);
  close_day<<<2, 128>>>();
  return report(accounts, 1024);
}
