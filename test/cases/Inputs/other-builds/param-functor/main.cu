#include <cstdio>

struct Lookup {
  int table[16];
  __device__ __noinline__ int operator()(int x) const { return table[x & 15]; }
};
struct Adaptive {
  int table[16];
  __device__ __noinline__ int operator()(int x) { return table[x & 15]++; }
};
#ifdef ADAPTIVE
using Model = Adaptive;
#else
using Model = Lookup;
#endif

template <class Op>
__global__ void transform(Op op, const int *in, long long *out, int count) {
  long long sum = 0;
  for (int i = 0; i < count; ++i) sum += op(in[threadIdx.x * count + i]);
  out[threadIdx.x] = sum;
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
  Model model;
  for (int i = 0; i < 16; ++i) model.table[i] = i * i;
  transform<<<1, 64>>>(model, in, out, 20);
  int error = cudaGetLastError();
  if (error == 0) error = cudaDeviceSynchronize();
  cudaMemcpy(host_out, out, sizeof host_out, cudaMemcpyDeviceToHost);
  unsigned long long hash = 0;
  for (long long value : host_out) hash = hash * 31 + (unsigned long long)value;
  printf("result %llu error %d\n", hash, error);
}
