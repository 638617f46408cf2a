#include <cstdio>

#ifdef REVERSE_FLOW
#define UPWIND right
#define DOWNWIND left
#else
#define UPWIND left
#define DOWNWIND right
#endif

__global__ void flux(const int *in, long long *out) {
  long long left[6], right[6];
#pragma unroll
  for (int i = 0; i < 6; ++i) {
    left[i] = in[threadIdx.x * 12 + i];
    right[i] = in[threadIdx.x * 12 + 6 + i];
  }
  const long long *side = in[1024 + threadIdx.x] > 500 ? UPWIND : DOWNWIND;
  out[threadIdx.x] = side[0] + 3 * side[1] + 5 * side[2] + 7 * side[3] + 9 * side[4] + 11 * side[5] + left[0] * right[0];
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
  flux<<<1, 64>>>(in, out);
  int error = cudaGetLastError();
  if (error == 0) error = cudaDeviceSynchronize();
  cudaMemcpy(host_out, out, sizeof host_out, cudaMemcpyDeviceToHost);
  unsigned long long hash = 0;
  for (long long value : host_out) hash = hash * 31 + (unsigned long long)value;
  printf("result %llu error %d\n", hash, error);
}
