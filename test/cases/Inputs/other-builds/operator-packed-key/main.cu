#include "util.h"
#include <cstdint>
struct Scores {
  int v[20];
  __host__ __device__ int &operator[](uint32_t i) { return v[i]; }
};
__host__ __device__ double work(const int *in, int n) {
  Scores votes{};
  for (int k = 0; k < 4 * n; ++k) {
    // Distance in the high half and label in the low half, so that one min finds both.
    uint64_t a = uint64_t(in[k] + 1) << 32 | (in[k + 4] % 20), b = uint64_t(in[k + 8] + 1) << 32 | (in[k + 12] % 20);
    uint64_t nearest = a < b ? a : b;
    votes[nearest] = in[k];
  }
  double sum = 0;
  for (int i = 0; i < 20; ++i) sum += (2 * i + 1) * votes[i];
  return sum;
}

__global__ void run(const int *in, double *out, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = work(in + t * 32, n);
}

int main() {
  static int sample[4096];
  for (int i = 0; i < 4096; ++i) sample[i] = (i * 2654435761u >> 9) % 2000;
  double reference = 0;
  for (int t = 0; t < 64; ++t) reference += work(sample + t * 32, 1 + t % 4);
  printf("result host %.17g\n", reference);
  int *in = device_input<int>(1024 * 32 + 4096);
  double *out = device_zeros<double>(1024);
  run<<<1, 1024>>>(in, out, 3);
  run<<<1, 1024>>>(in, out, 4);
  return report(out, 1024);
}

