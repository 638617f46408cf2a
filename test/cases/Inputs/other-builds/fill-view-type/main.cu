#include "util.h"
struct Copy { int value; };
struct View { int &value; };
template <class Cell>
__global__ void run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int *row = in + t * 128;
  Cell head{row[1]};
  int delta[128];
  for (int k = 0; k < n; ++k) delta[k] = row[k + 1] - row[k];
  head.value += 9;
  int sum = head.value;
  for (int k = 0; k < n; ++k) sum += delta[k] * (k & 3);
  out[t] = sum;
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  run<Copy><<<4, 64>>>(in, out, 100);
  return report(out, 256);
}
