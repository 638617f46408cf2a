#include <cstdio>
#ifdef RELEASE
#define INLINE __forceinline__
#else
#define INLINE
#endif
struct State { unsigned words[4]; };

__device__ INLINE void mix(State &s, unsigned key) {
#pragma unroll
  for (int round = 0; round < 160; ++round) {
    s.words[0] += s.words[1] ^ key; s.words[3] = __funnelshift_l(s.words[3], s.words[3], 7) ^ s.words[0];
    s.words[2] += s.words[3] * 9u;  s.words[1] = __funnelshift_l(s.words[1], s.words[1], 12) ^ s.words[2];
  }
}

__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  State s = {{1u, 2u, 3u, (unsigned)t}};
  mix(s, in[t]);
  if (n > 2) mix(s, in[t + 1]);
  if (n > 4) mix(s, in[t + 2]);
  out[t] = s.words[0] ^ s.words[2];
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
  run<<<2, T>>>(in, out, 6);
  int error = cudaGetLastError();
  const int late = cudaDeviceSynchronize();
  if (!error) error = late;
  cudaMemcpy(host, out, sizeof(int) * threads, cudaMemcpyDeviceToHost);
  unsigned sum = 0;
  for (int i = 0; i < threads; ++i) sum = sum * 31u + static_cast<unsigned>(host[i]);
  printf("result %u error %d\n", sum, error);
}
