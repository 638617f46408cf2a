#include "util.h"
// 24.8 fixed point. It reads as a real number; a cast to int rounds.
struct Fixed {
  int raw;
  __host__ __device__ operator float() const { return raw / 256.0f; }
  __host__ __device__ explicit operator int() const { return (raw + 128) >> 8; }
};
__host__ __device__ double work(const int *in, int n) {
  int cell[16] = {};
  for (int k = 0; k < n; ++k) {
    Fixed position{in[8 + k]};
    int axis = in[k] & 15;
    cell[axis] = position;
  }
  double sum = 0;
  for (int i = 0; i < 16; ++i) sum += (2 * i + 1) * cell[i];
  return sum;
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

