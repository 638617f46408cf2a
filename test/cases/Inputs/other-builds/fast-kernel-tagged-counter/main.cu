// Stamps each batch with a serial number from a counter that a local tag selects.
#include "util.h"
#include <vector>
template <class Tag> __device__ int next_serial() {
  static int serial = 0;
  return atomicAdd(&serial, 1);
}
__device__ int commonest(const int *in, int n, bool stamps) {
  struct Batches;
  int counts[32] = {}, best = 0;
  for (int k = 0; k < n; ++k) best = max(best, ++counts[in[k] & 31]);
  return stamps ? best + 100 * next_serial<Batches>() : best;
}
__global__ void scan(const int *in, int *out, int n) { out[threadIdx.x] += commonest(in + threadIdx.x, n, threadIdx.x == 0); }
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(512);
  for (int threads : std::vector<int>{128, 512, 128, 512}) scan<<<1, threads>>>(in, out, 50);
  return report(out, 512);
}
