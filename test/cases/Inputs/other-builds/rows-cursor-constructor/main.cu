#include "util.h"

struct Stack {
  int items[32];
  int *top;
  Stack() = default;
  __device__ explicit Stack(int bottom) : top(items) { *top++ = bottom; }
  __device__ void push(int v) { *top++ = v; }
};
__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  Stack stack(t);
  for (int k = 0; k < n; ++k)
    if (in[t + k] & 1) stack.push(in[t + k]);
  const int depth = stack.top - stack.items;
  out[t] = depth + stack.items[in[t] % depth % 32];
}

int main(int argc, char **) {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  run<<<4, 64>>>(in, out, 7 + argc);
  return report(out, 4096);
}
