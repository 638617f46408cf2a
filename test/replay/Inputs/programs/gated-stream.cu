// As nvbench does: a gate kernel holds the stream until the host has queued the work.
#include "digits.h"
__global__ void gate(volatile int *flags) {
  unsigned long long start, now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(start));
  do asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  while (!flags[0] && now - start < 20000000000ull);
  flags[1] = !flags[0];
}
__global__ void work(int *out) { out[place()] += digit(place()); }
int main() {
  int *out = zeros(), timedOut = 0;
  volatile int *flags;
  cudaStream_t stream;
  OK(cudaMallocHost((void **)&flags, 8));
  OK(cudaStreamCreate(&stream));
  work<<<kBlocks, kThreads, 0, stream>>>(out); // Loads it.
  OK(cudaStreamSynchronize(stream));
  for (int i = 0; i < 3; ++i) {
    flags[0] = flags[1] = 0;
    gate<<<1, 1, 0, stream>>>(flags);
    work<<<kBlocks, kThreads, 0, stream>>>(out);
    flags[0] = 1;
    OK(cudaStreamSynchronize(stream));
    timedOut += flags[1];
  }
  printf("the gate gave up %d times\n", timedOut);
  return wrong("work", out, 4) | (timedOut != 0);
}
