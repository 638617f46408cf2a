#include <cstdio>

#ifndef CAPACITY
#define CAPACITY 8 // 0: no limit, the items live in the workspace
#endif

template <int Capacity> struct Buffer {
  int data[Capacity];
  __device__ void attach(int *) {}
};
template <> struct Buffer<0> {
  int *data;
  __device__ void attach(int *workspace) { data = workspace; }
};

__global__ void centre(int *in, long long *out, int count) {
  Buffer<CAPACITY> samples;
  samples.attach(in + 32768 + threadIdx.x * count);
  int total = 0;
  for (int i = 0; i < count; ++i) {
    samples.data[i] = in[threadIdx.x * count + i];
    total += samples.data[i];
  }
  long long spread = 0;
  for (int i = 0; i < count; ++i)
    spread += abs(samples.data[i] * count - total);
  out[threadIdx.x] = spread;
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
  centre<<<1, 64>>>(in, out, 7);
  int error = cudaGetLastError();
  if (error == 0) error = cudaDeviceSynchronize();
  cudaMemcpy(host_out, out, sizeof host_out, cudaMemcpyDeviceToHost);
  unsigned long long hash = 0;
  for (long long value : host_out) hash = hash * 31 + (unsigned long long)value;
  printf("result %llu error %d\n", hash, error);
}
