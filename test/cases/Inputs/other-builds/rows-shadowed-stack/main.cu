// Walks an outer tree with a stack, and for each leaf an inner tree with a stack of its own.
#include "util.h"
__device__ int walk(const int *nodes, int root) {
  int stack[24], top = 0, sum = 0;
  stack[top++] = root;
  while (top > 0) {
    const int node = stack[--top];
    if (node < 16) {
      stack[top++] = 2 * node;
      stack[top++] = 2 * node + 1;
    } else {
      int stack[24], top = 0;
      stack[top++] = 32 + nodes[node] % 4;
      while (top > 0) {
        const int part = stack[--top];
        sum += nodes[part];
        if (part < 128) {
          stack[top++] = 2 * part;
          stack[top++] = 2 * part + 1;
        }
      }
    }
  }
  return sum;
}
__global__ void __launch_bounds__(64) trace(const int *in, int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = walk(in + t, 1 + t % 3);
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  trace<<<4, 64>>>(in, out);
  return report(out, 256);
}
