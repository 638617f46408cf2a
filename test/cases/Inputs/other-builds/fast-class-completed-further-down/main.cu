// A class is completed below the kernel, which passes a pointer to it.
#include "util.h"
struct Node;
struct Base { int id; };
__device__ int kind(const void *) { return 1; }
__device__ int kind(const Base *) { return 2; }
__global__ void run(const int *in, int *out, int n, const Node *root) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int hist[16] = {};
  for (int k = 0; k < n; ++k) hist[in[t + k] & 15] += kind(root);
  out[t] = hist[in[t] & 15] + 3 * hist[in[t + 1] & 15];
}
struct Node : Base { int next; };
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536);
  int *out = device_zeros<int>(4096);
  run<<<4, 128>>>(in, out, 19 + argc, nullptr);
  return report(out, 4096);
}
