#include <cstdio>

#ifdef LONG_CLOCK
typedef unsigned int tick_t;
#else
typedef unsigned short tick_t;
#endif

__global__ void oscillate(const int *in, long long *out) {
  tick_t tick = tick_t(in[threadIdx.x] * 4001);
  float angle = tick * 0.25f;
  out[threadIdx.x] = lrintf(100.0f * sinf(angle) + 50.0f * cosf(angle));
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
  oscillate<<<1, 64>>>(in, out);
  int error = cudaGetLastError();
  if (error == 0) error = cudaDeviceSynchronize();
  cudaMemcpy(host_out, out, sizeof host_out, cudaMemcpyDeviceToHost);
  unsigned long long hash = 0;
  for (long long value : host_out) hash = hash * 31 + (unsigned long long)value;
  printf("result %llu error %d\n", hash, error);
}
