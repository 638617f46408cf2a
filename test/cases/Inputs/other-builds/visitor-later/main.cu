#include <cstdio>
struct Peek {
  __device__ int operator()(int stock, int wanted) const { return min(stock, wanted); }
};
struct Take {
  template <class Stock>
  __device__ int operator()(Stock &&stock, int wanted) const {
    const int got = stock < wanted ? stock : wanted;
    stock -= got;
    return got;
  }
};

template <class Serve>
__global__ void run(const int *in, int *out, int n, Serve serve) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int stock[16];
  for (int k = 0; k < 16; ++k) stock[k] = in[t * 32 + k] & 31;
  int served = 0;
  for (int i = 0; i < n; ++i) {
    const int order = in[t * 32 + 16 + i];
    served += serve(stock[order & 15], order >> 4 & 31);
  }
  out[t] = served;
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
  run<<<2, T>>>(in, out, 6, Peek{});
#ifdef COMMIT_ORDERS
  run<<<2, T>>>(in, out, 6, Take{});
#endif
  int error = cudaGetLastError();
  const int late = cudaDeviceSynchronize();
  if (!error) error = late;
  cudaMemcpy(host, out, sizeof(int) * threads, cudaMemcpyDeviceToHost);
  unsigned sum = 0;
  for (int i = 0; i < threads; ++i) sum = sum * 31u + static_cast<unsigned>(host[i]);
  printf("result %u error %d\n", sum, error);
}
