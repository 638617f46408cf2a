#include "util.h"
template <class F> __device__ int with_ticket(bool restart, F f) {
  __shared__ int next;
  if (restart && threadIdx.x == 0) next = 0;
  __syncthreads();
  const int ticket = next;
  __syncthreads();
  if (threadIdx.x == 0) next = ticket + 1;
  __syncthreads();
  return f(ticket);
}
__device__ int mode(const int *in, int t, int n, bool restart) {
  int bins[28] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 28] += k;
  const int top = bins[in[t] % 28];
  return with_ticket(restart, [top](int ticket) { return top + ticket; });
}
#define NEXT_MODE(n) mode(in, t, n, false)
static __global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int r = 0; r < n; ++r) out[t] += mode(in, t, n + r, r == 0);
  out[t] += NEXT_MODE(2);
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 20), *out = device_zeros<int>(1 << 20);
  run<<<8, 128>>>(in, out, 5);
  return report(out, 1 << 20);
}
