#include "util.h"
struct Twiddle {
  float re, im;
  __device__ explicit Twiddle(int k) { re = __cosf(0.7f * k), im = __sinf(0.7f * k); }
};

__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int *row = in + t * 64;
  float term[16], sum = 0;
  for (int i = 0; i < n; ++i) term[i] = row[i] - 500.0f;
  
  for (int i = 0; i < n; ++i) {
    const Twiddle w(i);
    sum = fmaf(term[i], w.im, sum);
  }
  out[t] = __float_as_int(sum);
}

int main() {
  const int threads = 256;
  int *in = device_input<int>(threads * 64), *out = device_zeros<int>(threads);
  run<<<2, 128>>>(in, out, 8);
  return report(out, threads);
}
