#include "util.h"
#ifdef NDEBUG
#define CONST_FN __attribute__((const))
#else
#define CONST_FN
#endif
struct Window { int item[16]; };
CONST_FN __device__ __noinline__ int sample(Window w, int x) { return w.item[x & 15] + w.item[(x >> 4) & 15]; }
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
