// Counts events in packed records, both in a private record and in each thread's stored one.
#include "util.h"
struct __attribute__((packed)) Counters { char tag; unsigned hits[4]; };
static __device__ void bump(Counters &c, int which, unsigned by) { c.hits[which] += by; }
__global__ void count(Counters *stored, const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  Counters mine = {};
  for (int i = 0; i < n; ++i) bump(mine, in[t + i] & 3, i);
  bump(stored[t], t & 3, mine.hits[0] + 2 * mine.hits[1] + 3 * mine.hits[2] + 5 * mine.hits[3]);
  out[t] = stored[t].hits[0] + stored[t].hits[3];
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  count<<<1, 256>>>(device_zeros<Counters>(256), in, out, 20);
  return report(out, 256);
}
