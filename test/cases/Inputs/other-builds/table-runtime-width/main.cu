#include <cstdio>

#ifdef RUNTIME_GRID
#define NX width
#else
#define NX 64
#endif

__global__ void wander(const int *in, long long *out, int width, int steps) {
  const int offset[20] = {1, -1, NX, -NX, NX + 1, NX - 1, -NX + 1, -NX - 1, 2, -2, 2 * NX, -2 * NX,
                          NX + 2, NX - 2, -NX + 2, -NX - 2, 2 * NX + 1, 2 * NX - 1, -2 * NX + 1, -2 * NX - 1};
  int cell = 100 * width + threadIdx.x;
  for (int s = 0; s < steps; ++s) cell += offset[(in[cell] + s) % 20];
  out[threadIdx.x] = cell;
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
  wander<<<1, 64>>>(in, out, 64, 20);
  int error = cudaGetLastError();
  if (error == 0) error = cudaDeviceSynchronize();
  cudaMemcpy(host_out, out, sizeof host_out, cudaMemcpyDeviceToHost);
  unsigned long long hash = 0;
  for (long long value : host_out) hash = hash * 31 + (unsigned long long)value;
  printf("result %llu error %d\n", hash, error);
}
