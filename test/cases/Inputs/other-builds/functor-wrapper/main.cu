#include <cstdio>
struct Lookup {
  int table[32];
  __device__ __noinline__ int operator()(int x) const { return table[x & 31] + x; }
};
struct Dither {
  int error;
  __device__ int operator()(int x) { x += error; error = x & 15; return x - error; }
};

template <class Op>
__global__ void transform(const int *in, int *out, int n, Op op) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int total = 0;
  for (int i = 0; i < n; ++i) total += op(in[t * 8 + i]);
  out[t] = total;
}

template <class Op>
void apply(const int *in, int *out, int block, Op op) {
  transform<<<2, block>>>(in, out, 6, op);
}

int main() {
  const int T = 64, threads = 2 * T, words = threads * 256;
  static int host[words];
  unsigned seed = 12345;
  for (int i = 0; i < words; ++i) {
    seed = seed * 1664525u + 1013904223u;
    host[i] = static_cast<int>(seed >> 12);
  }
  int *in, *out;
  cudaMalloc(&in, sizeof host);
  cudaMalloc(&out, sizeof host);
  cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice);
  cudaMemset(out, 0, sizeof host);
  apply(in, out, T, Lookup{{3, 1, 4, 1, 5, 9, 2, 6}});
#ifdef WITH_DITHER
  apply(in, out, T, Dither{0});
#endif
  int error = cudaGetLastError();
  const int late = cudaDeviceSynchronize();
  if (!error) error = late;
  cudaMemcpy(host, out, sizeof(int) * threads, cudaMemcpyDeviceToHost);
  unsigned sum = 0;
  for (int i = 0; i < threads; ++i) sum = sum * 31u + static_cast<unsigned>(host[i]);
  printf("result %u error %d\n", sum, error);
}
