// Runs a register-heavy recurrence in a kernel whose blocks take their work from a queue.
#include "util.h"
static __global__ void recur(const double *in, double *out, unsigned *next, int rounds) {
  __shared__ unsigned job;
  for (;;) {
    __syncthreads();
    if (threadIdx.x == 0) job = atomicAdd(next, 1);
    __syncthreads();
    if (job >= 8) return;
    const int t = job * blockDim.x + threadIdx.x;
    double state[40];
#pragma unroll
    for (int k = 0; k < 40; ++k) state[k] = in[t + k];
    for (int r = 0; r < rounds; ++r)
#pragma unroll
      for (int k = 0; k < 40; ++k) state[k] = fmax(state[k], state[(k + 1) % 40] - r);
    double sum = 0;
#pragma unroll
    for (int k = 0; k < 40; ++k) sum += state[k];
    out[t] = sum;
  }
}
int main() {
  double *in = device_input<double>(65536), *out = device_zeros<double>(1024);
  recur<<<4, 128>>>(in, out, device_zeros<unsigned>(1), 5);
  return report(out, 1024);
}
