#include "util.h"
__host__ __device__ double work(const int *in, int n) {
  const int used = in[0] % 7 + n;
  int level[12];
  for (int i = 0; i < used; ++i) level[i] = in[i] ^ in[i + 8];
  int s = 0;
  for (int i = 0; i < used; ++i) { level[i] += s; s = s * 3 % 1009 + level[i]; }
  int high = 0, low = 0;
  for (int i = 0; i < used; ++i)
    if (level[i] > s / 2)
      ++high;
#ifdef COUNT_LOW
    else
      ++low;
#endif
  return high + 10 * low;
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

