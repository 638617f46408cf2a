#include "util.h"
struct Ray { int origin, step; };
__global__ void run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  Ray ray{in[t], in[t + 1] & 7};
  auto &[origin, step] = ray;
  int sample[128];
  for (int k = 0; k < n; ++k) sample[k] = ray.origin + k * ray.step;
  origin += n * step;
  int sum = 0;
  for (int k = 0; k < n; ++k) sum += sample[k] ^ k;
  out[t] = sum + ray.origin;
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  run<<<4, 64>>>(in, out, 100);
  return report(out, 256);
}
