#include <cstdio>

#ifndef STAGES
#define STAGES 2 // 0 switches the filter off
#endif
#ifndef CHANNELS
#define CHANNELS 12
#endif

__global__ void mix(const int *in, long long *out, int channels, int frames) {
  long long state[STAGES > 0 ? CHANNELS : 1] = {};
  long long sum = 0;
  for (int f = 0; f < frames; ++f) {
    for (int c = 0; c < channels; ++c) {
      long long x = in[(threadIdx.x * frames + f) * channels + c];
      for (int s = 0; s < STAGES; ++s) {
        state[c] = (state[c] + x) / 2;
        x = state[c];
      }
      sum += x;
    }
  }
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
  mix<<<1, 64>>>(in, out, CHANNELS, 5);
  int error = cudaGetLastError();
  if (error == 0) error = cudaDeviceSynchronize();
  cudaMemcpy(host_out, out, sizeof host_out, cudaMemcpyDeviceToHost);
  unsigned long long hash = 0;
  for (long long value : host_out) hash = hash * 31 + (unsigned long long)value;
  printf("result %llu error %d\n", hash, error);
}
