#include <cstdio>

__host__ __device__ inline long long vote(const int *ballots, size_t count) {
  long long tally[6] = {};
  for (size_t i = 0; i < count; ++i) {
    size_t choice = size_t(ballots[i]) % 6;
    tally[choice] += 1;
  }
  return tally[0] + 3 * tally[1] + 5 * tally[2] + 7 * tally[3];
}

__global__ void votes(const int *in, long long *out, size_t count) {
  out[threadIdx.x] = vote(in + threadIdx.x * count, count);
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
  votes<<<1, 64>>>(in, out, 20);
  if (vote(host_in, 20) < 0) return 1;
  int error = cudaGetLastError();
  if (error == 0) error = cudaDeviceSynchronize();
  cudaMemcpy(host_out, out, sizeof host_out, cudaMemcpyDeviceToHost);
  unsigned long long hash = 0;
  for (long long value : host_out) hash = hash * 31 + (unsigned long long)value;
  printf("result %llu error %d\n", hash, error);
}
