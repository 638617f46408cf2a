#include "util.h"
#ifdef IN_PLACE
using Handle = int &;
#else
using Handle = int;
#endif
__host__ __device__ double work(const int *in, int n) {
  int stock[16], total = 0;
  for (int i = 0; i < 16; ++i) stock[i] = in[i] + n;
  for (int k = 0; k < n; ++k) {
    Handle level = stock[in[4 + k] & 15];
    level -= 5;
    total += level;
  }
  return total;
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
  int *in = device_input<int>(1024 * 32 + 4096);
  double *out = device_zeros<double>(1024);
  run<<<1, 1024>>>(in, out, 3);
  run<<<1, 1024>>>(in, out, 4);
  return report(out, 1024);
}

