#include "util.h"
struct Scaled;
struct Curve { int knot[16]; Curve() = default; __device__ Curve(const Scaled &scaled); };
struct Scaled : Curve { int gain; };
// A scaled curve becomes a plain one by applying its gain.
__device__ Curve::Curve(const Scaled &scaled) { for (int k = 0; k < 16; ++k) knot[k] = scaled.knot[k] * scaled.gain; }
__device__ __noinline__ int sample(Curve curve, int x) { return curve.knot[x & 15] + curve.knot[(x + 1) & 15]; }
__global__ void run(const int *in, int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = sample(reinterpret_cast<const Scaled *>(in)[t], t) + sample(reinterpret_cast<const Curve *>(in)[t], t);
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 20), *out = device_zeros<int>(1 << 20);
  run<<<8, 128>>>(in, out);
  return report(out, 1 << 20);
}
