#include <cstdio>

#ifdef BOOL_FLAGS
using flag_t = bool;
#else
using flag_t = unsigned char;
#endif

template <class Flag>
__global__ void repeats(const int *in, long long *out, int count) {
  Flag seen[8] = {};
  int again = 0;
  for (int i = 0; i < count; ++i) {
    int key = in[threadIdx.x * count + i] & 7;
    if (seen[key]) ++again;
    seen[key] = 1;
  }
  out[threadIdx.x] = again;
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
  repeats<flag_t><<<1, 64>>>(in, out, 9);
  int error = cudaGetLastError();
  if (error == 0) error = cudaDeviceSynchronize();
  cudaMemcpy(host_out, out, sizeof host_out, cudaMemcpyDeviceToHost);
  unsigned long long hash = 0;
  for (long long value : host_out) hash = hash * 31 + (unsigned long long)value;
  printf("result %llu error %d\n", hash, error);
}
