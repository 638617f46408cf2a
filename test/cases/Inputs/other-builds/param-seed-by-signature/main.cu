#include "util.h"
__device__ inline int hash_of(const char *s) {
  int h = 0;
  for (; *s; ++s) h = (h * 31 + *s) % 1009;
  return h;
}
struct Window { int item[16]; };
__device__ __noinline__ int sample(Window w, int x) {
  const int stream = hash_of(__PRETTY_FUNCTION__);
  return w.item[(x + stream) & 15] + w.item[(x >> 4) & 15] + stream;
}
__global__ void run(Window *in, int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int before = sample(in[t], t);
  in[t].item[t & 15] += 7;
  out[t] = 3 * sample(in[t], t) - before;
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 18), *out = device_zeros<int>(1 << 16);
  run<<<8, 128>>>(reinterpret_cast<Window *>(in), out);
  return report(out, 1 << 16);
}
