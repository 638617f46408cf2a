// Picks the cheaper of two paths, whose copy constructor counts the generation.
#include "util.h"
struct Path {
  int cost, hops[3], generation = 0;
  __device__ Path(const int *from) : cost(from[0]), hops{from[1], from[2], from[3]} {}
  __device__ Path(const Path &other) : cost(other.cost), hops{other.hops[0], other.hops[1], other.hops[2]}, generation(other.generation + 1) {}
};
__global__ void cheaper(const int *in, int *out) {
  const int t = threadIdx.x;
  Path left(in + t), right(in + 300 + t);
  const Path best = left.cost < right.cost ? left : right;
  out[t] = best.cost + best.hops[0] - best.hops[1] + best.hops[2] + 1000 * best.generation;
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  cheaper<<<1, 256>>>(in, out);
  return report(out, 256);
}
