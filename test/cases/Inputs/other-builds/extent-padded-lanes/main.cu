// Sums the lanes of an aligned three-component vector up to a run-time count.
#include "util.h"
#include <cuda/std/array>
struct alignas(16) Vector {
  int lane[3];
  __device__ int &operator[](unsigned i) { return lane[i]; }
};
__global__ void dot(const int *in, int *out, unsigned char dimensions, int rows) {
  Vector sum = {};
  cuda::std::array<int, 3> weight = {2, 3, 5};
  for (int r = 0; r < rows; ++r)
    for (unsigned char d = 1; d <= dimensions; ++d) {
      sum[d - 1] += weight[d - 1] * in[threadIdx.x + r + d];
      weight[d - 1] ^= r;
    }
  out[threadIdx.x] = sum[0] - sum[1] + sum[2];
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  dot<<<1, 256>>>(in, out, 3, 9);
  return report(out, 256);
}
