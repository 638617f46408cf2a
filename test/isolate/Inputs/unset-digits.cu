// Only main()'s check of the result shows that the number starts at zero.
#include <cstdio>

__global__ void number_of(const int *digits, int n, int *out) {
  int number;  // fault
  for (int i = 0; i < n; ++i)
    number = number * 10 + digits[i];
  *out = number;
}

int main() {
  const int digits[] = {2, 3, 5, 7};
  int *memory, number = 0;
  cudaMalloc(&memory, sizeof digits + sizeof number);
  cudaMemcpy(memory, digits, sizeof digits, cudaMemcpyHostToDevice);
  number_of<<<1, 1>>>(memory, 4, memory + 4);
  cudaMemcpy(&number, memory + 4, sizeof number, cudaMemcpyDeviceToHost);
  printf("result %d, expected 2357\n", number);
  return number == 2357 ? 0 : 1;
}
