// The constructor sets one member of two, and the other is then added to.
#include <cstdio>

class Tally {
public:
  __device__ Tally() : count(0) {}
  __device__ void add(int value) {
    ++count;
    sum += value;
  }
  __device__ int mean() const { return sum / count; }

private:
  int count;
  int sum;
};

__global__ void mean_of(const int *in, int n, int *out) {
  Tally tally;  // fault
  for (int i = 0; i < n; ++i)
    tally.add(in[i]);
  *out = tally.mean();
}

int main() {
  const int values[] = {2, 4, 6, 8};
  int *memory, mean = 0;
  cudaMalloc(&memory, sizeof values + sizeof mean);
  cudaMemcpy(memory, values, sizeof values, cudaMemcpyHostToDevice);
  mean_of<<<1, 1>>>(memory, 4, memory + 4);
  cudaMemcpy(&mean, memory + 4, sizeof mean, cudaMemcpyDeviceToHost);
  printf("result %d, expected 5\n", mean);
  return mean == 5 ? 0 : 1;
}
