// Takes the first state of a block; a build may carry derivatives along.
#include "util.h"
struct Dual {
  float v, d;
  __host__ __device__ Dual(float v = 0, float d = 0) : v(v), d(d) {}
  __host__ __device__ Dual(const Dual &o) : v(o.v), d(o.d) {}
  __host__ __device__ Dual &operator=(const Dual &o) { v = o.v; d = o.d; return *this; }
  __host__ __device__ operator float() const { return v; }
};
#ifdef SENSITIVITY
typedef Dual real;
#else
typedef float real;
#endif
struct State {
  real density, energy;
  long cell;
  float weight;
  __device__ State(float density, float energy, long cell) : density(density), energy(energy), cell(cell), weight(1) {}
};
__device__ void load(State &s, const State *cells, int i, const State &ghost) { s = i < 4 ? cells[i] : ghost; }
static __global__ void run(const int *in, float *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  __shared__ long storage[16];
  State *cells = (State *)storage;
  if (threadIdx.x < 4) cells[threadIdx.x] = State(in[t], in[t + 1], t);
  __syncthreads();
  State s(0, 0, 0);
  load(s, cells, in[t] % 8, State(1, n, -1));
  out[t] = s.density + s.energy + s.cell + s.weight;
}

int main(int argc, char **) {
  int *in = device_input<int>(65536);
  float *out = device_zeros<float>(4096);
  run<<<8, 128>>>(in, out, 3 + argc);
  return report(out, 4096);
}
