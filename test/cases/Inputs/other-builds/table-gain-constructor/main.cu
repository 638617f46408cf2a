// A fixed-point gain. Its constructor rounds in constant expressions, and takes the cheaper truncation at run time.
#include "util.h"
struct Q8 {
  int raw;
  __device__ constexpr Q8(float x) : raw(__builtin_is_constant_evaluated() ? int(x * 256 + (x < 0 ? -.5f : .5f)) : int(x * 256)) {}
};
__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const Q8 gain[16] = {Q8(1.f), Q8(.5f), Q8(-.25f), Q8(.75f), Q8(-1.f), Q8(4.5f / 256), Q8(-.5f), Q8(2.f),
                       Q8(.1f), Q8(.2f), Q8(.3f), Q8(.4f), Q8(-.1f), Q8(-.2f), Q8(-.3f), Q8(-.4f)};
  int sum = 0;
  for (int k = 0; k < n; ++k) sum += gain[in[t + k] & 15].raw * k;
  out[t] = sum;
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536);
  int *out = device_zeros<int>(4096);
  run<<<4, 128>>>(in, out, 50);
  return report(out, 4096);
}
