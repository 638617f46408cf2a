#include <cstdio>
#include <cuda_runtime.h>
struct Entry { int key, age; };
struct Cache {
  Entry ways[4];
  int written;
  __host__ __device__ int tick() {
    for (int k = 0; k < 4; ++k) ++ways[k].age;
    return written++;
  }
};
__host__ __device__ void replay(const int *row, Entry *trace, int n) {
  Cache c;
  c.written = 0;
  for (int k = 0; k < 4; ++k) c.ways[k] = {row[k], 0};
  for (int i = 0; i < n; ++i) trace[c.tick()] = c.ways[row[8 + i] % 4];
}
__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int *row = in + t * 64;
  replay(row, reinterpret_cast<Entry *>(out) + t * 8, n);
}
static void print_host_trace() {
  const int row[12] = {5, 6, 7, 8, 0, 0, 0, 0, 1, 2, 3, 0};
  Entry trace[4];
  replay(row, trace, 4);
  printf("result on the host: ages %d %d %d %d\n", trace[0].age, trace[1].age, trace[2].age, trace[3].age);
}

int main() {
  print_host_trace();
  const int threads = 256, words = threads * 64;
  static int host[words];
  unsigned seed = 12345;
  for (int i = 0; i < words; ++i) {
    seed = seed * 1664525u + 1013904223u;
    host[i] = int(seed >> 12) % 1000;
  }
  int *in, *out;
  cudaMalloc(&in, sizeof host);
  cudaMalloc(&out, sizeof host);
  cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice);
  cudaMemset(out, 0, sizeof host);
  run<<<2, 128>>>(in, out, 4);
  int error = cudaGetLastError();
  const int late = cudaDeviceSynchronize();
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  unsigned sum = 0;
  for (int i = 0; i < words; ++i) sum = sum * 31u + unsigned(host[i]);
  printf("result %u error %d\n", sum, error ? error : late);
}
