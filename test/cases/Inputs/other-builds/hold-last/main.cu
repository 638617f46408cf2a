#include <cstdio>
__global__ void run(const int *in, int *out, int passes, int used) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int left[24];
  int right[24];
  int centre[24];
  int rear[24];
  unsigned total = 0;
  for (int pass = 0; pass < passes; pass++) {
    const int *frame = in + t * 192 + pass * 96;
#pragma unroll
    for (int j = 0; j < 24; j++) {
      if (j < used) {
        const int reading = frame[j];
#ifdef HOLD_LAST_VALID
        if (pass > 0 && (reading & 1)) continue;
#endif
        left[j] = reading;
      }
    }
    for (int round = 0; round < passes; round++) {
#pragma unroll
      for (int j = 0; j < 24; j++)
        if (j < used) total = total * 3 + left[j];
    }
    __syncthreads();
#pragma unroll
    for (int j = 0; j < 24; j++)
      if (j < used) right[j] = frame[24 + j];
    for (int round = 0; round < passes; round++) {
#pragma unroll
      for (int j = 0; j < 24; j++)
        if (j < used) total = total * 5 + right[j];
    }
    __syncthreads();
#pragma unroll
    for (int j = 0; j < 24; j++)
      if (j < used) centre[j] = frame[48 + j];
    for (int round = 0; round < passes; round++) {
#pragma unroll
      for (int j = 0; j < 24; j++)
        if (j < used) total = total * 5 + centre[j];
    }
    __syncthreads();
#pragma unroll
    for (int j = 0; j < 24; j++)
      if (j < used) rear[j] = frame[72 + j];
    for (int round = 0; round < passes; round++) {
#pragma unroll
      for (int j = 0; j < 24; j++)
        if (j < used) total = total * 5 + rear[j];
    }
  }
  out[t] = total;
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
  run<<<2, T>>>(in, out, 2, 20);
  int error = cudaGetLastError();
  const int late = cudaDeviceSynchronize();
  if (!error) error = late;
  cudaMemcpy(host, out, sizeof(int) * threads, cudaMemcpyDeviceToHost);
  unsigned sum = 0;
  for (int i = 0; i < threads; ++i) sum = sum * 31u + static_cast<unsigned>(host[i]);
  printf("result %u error %d\n", sum, error);
}
