// Hands out tickets, counting from zero or, when resumed, from each queue's stored position.
#include "util.h"
__device__ void reserve(int *position, int n) { *position += n; }
template <bool Resume> __global__ void tickets(int *position, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int ticket[200];
  for (int k = 0; k < n; ++k) ticket[k] = (Resume ? position[t] : 0) + k;
  reserve(position + t, n);
  out[t] += ticket[t % n];
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  tickets<false><<<2, 128>>>(in, out, 150);
  return report(out, 256);
}
