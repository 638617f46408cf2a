#include "util.h"
struct Window {
  int item[16], first;
  Window() = default;
  // The front of any container that has items.
  template <class C> __device__ Window(C &all) : first(0) { for (int k = 0; k < 16; ++k) item[k] = all.item[(all.first + k) & 15] / 2; }
};
__device__ __noinline__ int sample(Window w, int x) { return w.item[(x + w.first) & 15]; }
__global__ void run(Window *in, int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = sample(in[t], t);
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 20), *out = device_zeros<int>(1 << 20);
  run<<<8, 128>>>(reinterpret_cast<Window *>(in), out);
  return report(out, 1 << 20);
}
