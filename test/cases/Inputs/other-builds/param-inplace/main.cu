#include <cstdio>

#ifndef IN_PLACE
#define IN_PLACE false
#endif

struct Ring { int cell[8]; };

// Returns the next generation's weight. With Commit, also stores that generation.
template <bool Commit>
__device__ __noinline__ int step(Ring old, Ring &next, int shift) {
  int weight = 0;
  for (int i = 0; i < 8; ++i) {
    int value = (old.cell[(i + shift) & 7] + old.cell[(i + 7) & 7]) % 1000;
    if constexpr (Commit) {
      next.cell[i] = value;
    }
    weight += value;
  }
  return weight;
}

__global__ void evolve(Ring *rings, long long *out, int rounds) {
  long long total = 0;
  for (int r = 0; r < rounds; ++r) total += step<IN_PLACE>(rings[threadIdx.x], rings[threadIdx.x], r);
  out[threadIdx.x] = total;
}

int main() {
  static int host_in[65536];
  static long long host_out[1024];
  unsigned state = 12345;
  for (int &value : host_in) {
    state = state * 1664525u + 1013904223u;
    value = int((state >> 8) % 1000);
  }
  int *in;
  long long *out;
  cudaMalloc(&in, sizeof host_in);
  cudaMalloc(&out, sizeof host_out);
  cudaMemcpy(in, host_in, sizeof host_in, cudaMemcpyHostToDevice);
  cudaMemset(out, 0, sizeof host_out);
  Ring *rings;
  cudaMalloc(&rings, 64 * sizeof(Ring));
  cudaMemcpy(rings, host_in, 64 * sizeof(Ring), cudaMemcpyHostToDevice);
  evolve<<<1, 64>>>(rings, out, 5);
  int error = cudaGetLastError();
  if (error == 0) error = cudaDeviceSynchronize();
  cudaMemcpy(host_out, out, sizeof host_out, cudaMemcpyDeviceToHost);
  unsigned long long hash = 0;
  for (long long value : host_out) hash = hash * 31 + (unsigned long long)value;
  printf("result %llu error %d\n", hash, error);
}
