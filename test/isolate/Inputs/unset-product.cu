// The product and the sum have no first value, and main() does not check the result.
#include <cstdio>

__global__ void product_of(const int *in, int n, int *out) {
  int product, sum;  // fault
  for (int i = 0; i < n; ++i) {
    product *= in[i];
    sum += in[i];
  }
  *out = product + sum;
}

int main() {
  const int values[] = {2, 3, 5, 7};
  int *memory, product = 0;
  cudaMalloc(&memory, sizeof values + sizeof product);
  cudaMemcpy(memory, values, sizeof values, cudaMemcpyHostToDevice);
  product_of<<<1, 1>>>(memory, 4, memory + 4);
  cudaMemcpy(&product, memory + 4, sizeof product, cudaMemcpyDeviceToHost);
  printf("result %d, expected 227\n", product);
}
