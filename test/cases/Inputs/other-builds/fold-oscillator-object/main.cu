#include "util.h"
struct Oscillator {
  float phase, step;
  __device__ float next() { phase += step; return __sinf(phase); }
};

__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int *row = in + t * 64;
  float term[16], sum = 0;
  for (int i = 0; i < n; ++i) term[i] = row[i] - 500.0f;
  Oscillator osc{0.0f, 0.7f};
  for (int i = 0; i < n; ++i) {
    sum = fmaf(term[i], osc.next(), sum);
  }
  out[t] = __float_as_int(sum);
}

int main() {
  const int threads = 256;
  int *in = device_input<int>(threads * 64), *out = device_zeros<int>(threads);
  run<<<2, 128>>>(in, out, 8);
  return report(out, threads);
}
