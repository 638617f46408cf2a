#include "util.h"
struct Window { int item[16]; };
__device__ __noinline__ __attribute__((const)) int sample(Window w, int x) { return w.item[x & 15] + w.item[(x >> 4) & 15]; }
__global__ void run(Window *in, int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int before = sample(in[t], t);
  in[t].item[t & 15] += 7;
  out[t] = sample(in[t], t) - before;
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 16), *out = device_zeros<int>(1 << 16);
  run<<<8, 128>>>(reinterpret_cast<Window *>(in), out);
  return report(out, 1 << 16);
}
