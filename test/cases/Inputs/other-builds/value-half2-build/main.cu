// Loads a gradient or the ghost value; its components are pairs of floats, or of halves.
#include "util.h"
#include <cuda_fp16.h>
#ifdef USE_HALF
typedef __half2 pair_t;
#else
typedef float2 pair_t;
#endif
struct Gradient {
  pair_t slope;
  long id;
  float weight;
  __device__ Gradient(int v) : id(v), weight(1) { slope.x = float(v & 7); slope.y = float(v & 3); }
};
__device__ void load(Gradient &g, const Gradient *cells, int i, const Gradient &ghost) { g = i < 4 ? cells[i] : ghost; }
static __global__ void run(const int *in, float *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  __shared__ long storage[16];
  Gradient *cells = (Gradient *)storage;
  if (threadIdx.x < 4) cells[threadIdx.x] = Gradient(in[t]);
  __syncthreads();
  Gradient g(0);
  load(g, cells, in[t] % 8, Gradient(n));
  out[t] = float(g.slope.x) + float(g.slope.y) + g.id + g.weight;
}

int main(int argc, char **) {
  int *in = device_input<int>(65536);
  float *out = device_zeros<float>(4096);
  run<<<8, 128>>>(in, out, 3 + argc);
  return report(out, 4096);
}
