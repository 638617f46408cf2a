// One kernel allocates on the device heap; a later one, with no malloc, updates it.
#include "digits.h"
__global__ void make(int **slot) {
  int *p = *slot = static_cast<int *>(malloc(kCount * sizeof(int)));
  for (int i = 0; i < kCount; ++i) p[i] = 0;
}
__global__ void update(int **slot) { (*slot)[place()] += digit(place()); }
__global__ void fetch(int **slot, int *out) { out[place()] = (*slot)[place()]; }
int main() {
  int **slot, *out = zeros();
  OK(cudaMalloc(&slot, sizeof *slot));
  make<<<1, 1>>>(slot);
  update<<<kBlocks, kThreads>>>(slot);
  fetch<<<kBlocks, kThreads>>>(slot, out);
  return wrong("heap", out, 1);
}
