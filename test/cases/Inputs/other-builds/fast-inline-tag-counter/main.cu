#include "util.h"
#include <initializer_list>
// One counter for each tag.
template <class Tag> __device__ int &counter() {
  static int value;
  return value;
}
__global__ void tally(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[28] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 28] += k;
  out[t] += bins[in[t] % 28];
  if (t == 0) out[4096] += 1000 * ++counter<struct Launches>();
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 16), *out = device_zeros<int>(1 << 16);
  for (int threads : {128, 512, 128}) tally<<<1024 / threads, threads * argc>>>(in, out, 50);
  return report(out, 1 << 16);
}
