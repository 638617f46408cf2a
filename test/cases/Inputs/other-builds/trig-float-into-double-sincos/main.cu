#include "util.h"
__device__ double work(const int *in, int n) {
  unsigned short tick = in[0] * 60 + n;
  float phase = tick * 6.25f;
  double s, c, envelope = cos(double(phase));
  sincos(phase, &s, &c);
  return s + 2 * c * envelope;
}

__global__ void run(const int *in, double *out, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = work(in + t * 32, n);
}

int main() {
  int *in = device_input<int>(128 * 32 + 4096);
  double *out = device_zeros<double>(128);
  run<<<1, 128>>>(in, out, 3);
  run<<<1, 128>>>(in, out, 4);
  return report(out, 128);
}

