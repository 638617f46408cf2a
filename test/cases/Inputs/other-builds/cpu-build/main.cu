#include <cstdio>

#ifdef __CUDACC__
#define HD __host__ __device__
#else
#define HD
#endif

HD inline int score(int id, int count) {
  int bins[4] = {};
  unsigned x = id;
  for (int i = 0; i < count; ++i) {
    x = x * 1664525u + 1013904223u;
    bins[x >> 30] += i;
  }
  return bins[0] + 3 * bins[1] + 5 * bins[2] + 7 * bins[3];
}

#ifdef __CUDACC__
__global__ void scores(int *out, int count) { out[threadIdx.x] = score(threadIdx.x, count); }
#endif

int main() {
  int values[64] = {}, error = 0;
#ifdef __CUDACC__
  int *out;
  cudaMalloc(&out, sizeof values);
  scores<<<1, 64>>>(out, 20);
  error = cudaGetLastError();
  if (error == 0) error = cudaDeviceSynchronize();
  cudaMemcpy(values, out, sizeof values, cudaMemcpyDeviceToHost);
#else
  for (int i = 0; i < 64; ++i) values[i] = score(i, 20);
#endif
  long long sum = 0;
  for (int value : values) sum += value;
  printf("result %lld error %d\n", sum, error);
}
