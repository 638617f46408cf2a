#include "util.h"
struct Fixed {
  int raw;
  template <class U> __device__ Fixed &operator=(U &&v) { raw = int(float(v) * 256); return *this; }
  __device__ operator float() const { return raw / 256.f; }
};
__global__ void __launch_bounds__(1024) run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  Fixed a[16] = {{0x1234567}, {0x2345679}, {0x3456781}, {0x1111111}};
  for (int k = 0; k < n; ++k) a[in[t + k] & 15].raw += in[k];
  out[t] = a[0].raw ^ a[1].raw ^ a[2].raw ^ a[3].raw;
}

int main(int argc, char **) {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  run<<<1, 1024>>>(in, out, 3 + argc);
  return report(out, 4096);
}
