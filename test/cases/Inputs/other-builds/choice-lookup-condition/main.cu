#include "util.h"
struct Match {
  int index;
  __host__ __device__ explicit operator bool() const { return index >= 0; }
  __host__ __device__ operator int() const { return index; }
};
__host__ __device__ double work(const int *in, int n) {
  int hit[16], miss[16];
  for (int i = 0; i < 16; ++i) hit[i] = in[i], miss[i] = in[16 + i] + n;
  for (int pass = 0; pass < n; ++pass)
    for (int i = 0; i < 16; ++i) hit[i] ^= miss[(i + 1) % 16], miss[i] += hit[i] & 7;
  Match found{in[8] % 3 - 1};
  const int *cost = found ? hit : miss;
  int sum = 0;
  for (int i = 0; i < 16; ++i) sum += (i + 1) * cost[i];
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

