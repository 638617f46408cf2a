// The maximum has no first value, which shows only if that is a large one.
#include <cstdio>

__global__ void largest_of(const int *in, int n, int *out) {
  int largest;  // fault
  for (int i = 0; i < n; ++i)
    largest = max(largest, in[i]);
  *out = largest;
}

int main() {
  const int values[] = {20000, 80000, 60000, 40000};
  int *memory, largest = 0;
  cudaMalloc(&memory, sizeof values + sizeof largest);
  cudaMemcpy(memory, values, sizeof values, cudaMemcpyHostToDevice);
  largest_of<<<1, 1>>>(memory, 4, memory + 4);
  cudaMemcpy(&largest, memory + 4, sizeof largest, cudaMemcpyDeviceToHost);
  printf("result %d, expected 80000\n", largest);
  return largest == 80000 ? 0 : 1;
}
