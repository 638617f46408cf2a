#include "util.h"
#ifdef VECTOR_LOADS
#define ALIGNED __attribute__((aligned(16)))
#else
#define ALIGNED
#endif
__host__ __device__ double work(const int *in, int n) {
  long long a[12] ALIGNED, b[12] ALIGNED;
  long long *cur = a, *next = b;
  for (int i = 0; i < 12; ++i) cur[i] = in[i];
  for (int s = 0; s < n; ++s) {
    for (int i = 0; i < 12; ++i) next[i] = (cur[i] * 3 + cur[(i + 1) % 12]) % 1009;
    long long *held = cur;
    cur = next;
    next = held;
  }
  return cur[0] + 3 * cur[3];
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

