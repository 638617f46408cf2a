#include "util.h"
struct Window {
  int items[6];
  int *newest = items;
};
__noinline__ __host__ __device__ int advance(Window before, int *slot, int value, int k) {
  *slot = value;
  return before.items[k] - value;
}
__host__ __device__ double work(const int *in, int n) {
  Window w{{in[0], in[1], in[2], in[3], in[4], in[5]}};
  return advance(w, w.newest, in[6], in[7] % (n + 1));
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

