// A persistent kernel sizes its grid by the occupancy API and has its own grid barrier.
#include "digits.h"
__global__ void persistent(int *out, unsigned *arrived, const float *__restrict__ in, float *sink, int n) {
  float sum = 0;
  const float *row = in + threadIdx.x;
  for (int i = 0; i < n; ++i)
    sum += row[i * 32] * row[i * 32 + 4096] + row[i * 32 + 8192] * row[i * 32 + 12288];
  __syncthreads();
  if (threadIdx.x == 0) {
    atomicAdd(arrived, 1);
    while (atomicAdd(arrived, 0) < gridDim.x) {}
  }
  __syncthreads();
  if (place() < kCount) out[place()] += digit(place()), sink[place()] = sum;
}
int main() {
  int *out = zeros(), blocks, sms;
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, persistent, kThreads, 0));
  OK(cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0));
  persistent<<<blocks * sms, kThreads>>>(out, (unsigned *)zeros(), (float *)zeros(), (float *)zeros(), 64);
  return wrong("persistent", out, 1);
}
