// Looks up a tail probability in a table that a constexpr function fills.
#include "util.h"
__host__ __device__ constexpr float tail(int r) { float p = 1; for (int i = 0; i < r; ++i) p *= 1e-4f; return p; }
static __global__ void __launch_bounds__(128) count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const float gain[12] = {tail(0), tail(1), tail(2), tail(3), tail(4), tail(5), tail(6), tail(7), tail(8), tail(9), tail(10), tail(11)};
  out[t] = __float_as_uint(gain[in[t] % 12]) % 100003;
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<32, 128>>>(in, out, 100);
  return report(out, 4096);
}
