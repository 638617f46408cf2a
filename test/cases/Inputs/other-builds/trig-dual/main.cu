#include <cstdio>
struct Dual {
  float value, slope;
  __device__ Dual(float v, float s = 1.0f) : value(v), slope(s) {}
};
__device__ inline Dual sin(Dual x) { return Dual(__sinf(x.value), x.slope * __cosf(x.value)); }
__device__ inline float report(Dual x) { return x.slope; }
__device__ inline float report(float x) { return x; }
#ifdef AUTODIFF
typedef Dual scalar;
#else
typedef float scalar;
#endif

__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const scalar joint = (in[t] & 255) * 0.01f, wrist = (in[t + 1] & 255) * 0.02f;
  out[t] = (int)(1000.0f * report(sin(joint)) * report(sin(wrist))) + n;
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
