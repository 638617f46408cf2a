#include <cstdio>
__device__ unsigned additions;
// Counts the operations, for the roofline report.
struct Counted {
  float value;
  __device__ Counted &operator+=(float x) { atomicAdd(&additions, 1u); value += x; return *this; }
  __device__ operator float() const { return value; }
};
#ifdef COUNT_FLOPS
typedef Counted real;
#else
typedef float real;
#endif

__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  real energy[10] = {};
  for (int i = 0; i < n; ++i) {
    const int hit = in[t * 8 + i];
    const float deposit = hit & 15;
    energy[(hit >> 4) % 10] += deposit;
  }
  float moment = 0;
  for (int k = 0; k < 10; ++k) moment += (k + 1) * energy[k];
  out[t] = (int)moment;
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
  unsigned adds = 0;
  cudaMemcpyFromSymbol(&adds, additions, sizeof adds);
  sum += adds;
  printf("result %u error %d\n", sum, error);
}
