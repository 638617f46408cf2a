#include <cstdio>
#ifndef WIDTH
#define WIDTH 6
#endif

// A width of 0 means that it is given at run time.
template <int Width>
__global__ void run(const int *in, int *out, int given) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int w = Width ? Width : given;
  const int offsets[16] = {-w - 1, -w, -w + 1, -1, 1, w - 1, w, w + 1,
                           -2 * w - 1, -2 * w + 1, -w - 2, -w + 2, w - 2, w + 2, 2 * w - 1, 2 * w + 1};
  int cell = t + 1000;
  for (int step = 0; step < given; ++step) cell += offsets[in[cell] & 15];
  out[t] = cell;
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
  run<WIDTH><<<2, T>>>(in, out, 6);
  int error = cudaGetLastError();
  const int late = cudaDeviceSynchronize();
  if (!error) error = late;
  cudaMemcpy(host, out, sizeof(int) * threads, cudaMemcpyDeviceToHost);
  unsigned sum = 0;
  for (int i = 0; i < threads; ++i) sum = sum * 31u + static_cast<unsigned>(host[i]);
  printf("result %u error %d\n", sum, error);
}
