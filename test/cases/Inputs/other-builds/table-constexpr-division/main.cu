// Looks up a gain in a table that a constexpr function fills.
#include "util.h"
__host__ __device__ constexpr float falloff(int r) { return 7.0f / (3.0f + 1.7f * r * r); }
static __global__ void __launch_bounds__(128) count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const float gain[12] = {falloff(0), falloff(1), falloff(2), falloff(3), falloff(4), falloff(5), falloff(6), falloff(7), falloff(8), falloff(9), falloff(10), falloff(11)};
  out[t] = __float_as_uint(gain[in[t] % 12]) % 100003;
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<32, 128>>>(in, out, 100);
  return report(out, 4096);
}
