// Three seconds of other work are always queued before the kernel.
#include "digits.h"
#include <unistd.h>
__global__ void late(int *out) { out[place()] += digit(place()); }
static void CUDA_CB nap(void *) { usleep(3000000); }
int main() {
  int *out = zeros();
  cudaFuncAttributes loaded;
  OK(cudaFuncGetAttributes(&loaded, late));
  for (int i = 0; i < 2; ++i) {
    OK(cudaLaunchHostFunc(0, nap, nullptr));
    late<<<kBlocks, kThreads>>>(out);
    OK(cudaDeviceSynchronize());
    usleep(100000);
  }
  return wrong("late", out, 2);
}
