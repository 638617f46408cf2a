#include "util.h"
struct ByteSource { const int *at; __host__ __device__ operator unsigned char() { return *at++ & 255; } };
__host__ __device__ double work(const int *in, int n) {
  unsigned char header[8] = {};
  ByteSource stream{in + 8};
  for (int k = 0; k < n; ++k) { int slot = in[k] & 7; header[slot] = stream; }
  return header[0] + header[in[20] & 7] * 3 + header[7];
}

__global__ void run(const int *in, double *out, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = work(in + t * 32, n);
}

int main() {
  static int sample[4096];
  for (int i = 0; i < 4096; ++i) sample[i] = (i * 2654435761u >> 9) % 1000;
  double reference = 0;
  for (int t = 0; t < 64; ++t) reference += work(sample + t * 32, 1 + t % 4);
  printf("result host %.17g\n", reference);
  int *in = device_input<int>(128 * 32 + 4096);
  double *out = device_zeros<double>(128);
  run<<<1, 128>>>(in, out, 3);
  run<<<1, 128>>>(in, out, 4);
  return report(out, 128);
}

