#include <cstdio>

#ifndef WRAP_PHASE
#define WRAP_PHASE true
#endif

template <bool Wrap>
__device__ float phase(float time) {
  if constexpr (Wrap) {
    return fmodf(time * 440.0f, 6.2831853f);
  } else {
    return time * 440.0f;
  }
}

__global__ void tone(const int *in, long long *out) {
  float angle = phase<WRAP_PHASE>(in[threadIdx.x]);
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
  tone<<<1, 64>>>(in, out);
  int error = cudaGetLastError();
  if (error == 0) error = cudaDeviceSynchronize();
  cudaMemcpy(host_out, out, sizeof host_out, cudaMemcpyDeviceToHost);
  unsigned long long hash = 0;
  for (long long value : host_out) hash = hash * 31 + (unsigned long long)value;
  printf("result %llu error %d\n", hash, error);
}
