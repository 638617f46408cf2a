#include "util.h"
struct Rng {
  unsigned state;
  struct Draw {
    Rng *owner;
    __host__ __device__ operator unsigned() const { return (owner->state = owner->state * 1664525u + 1013904223u) >> 24; }
    __host__ __device__ operator float() const { return (owner->state = owner->state * 1664525u + 1013904223u) / 4294967296.0f; }
  };
  __host__ __device__ Draw draw() { return {this}; }
};
struct Noise {
  unsigned *state;
  __host__ __device__ operator float() const { return float((*state = *state * 1664525u + 1013904223u) >> 24); }
};
__host__ __device__ double work(const int *in, int n) {
  unsigned seed = in[31];
  const Noise noise{&seed};
  float bins[16] = {};
  for (int k = 0; k < n; ++k) {
    int bin = in[k] & 15;
    bins[bin] += noise;
  }
  double sum = 0;
  for (int i = 0; i < 16; ++i) sum += (2 * i + 1) * bins[i];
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

