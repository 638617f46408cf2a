#include "util.h"
#include "pick.h"
int from_stream(int at);
struct Table { const int *p; __host__ __device__ int get(int k) const { return p[k]; } };
__global__ void run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  Table table{in + t};
  out[t] = pick(table, n, in[t] % n);
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(512);
  run<<<4, 64>>>(in, out, 50 + from_stream(9) % 50);
  return report(out, 512);
}
