// Smooths a profile and sends the values to a sink that a constant selects.
#include "util.h"
#include <type_traits>
constexpr bool kDryRun = true;
struct Profile { int level[8]; };
struct Discard { static __device__ void put(int *, int) {} };
struct Keep { static __device__ void put(int *to, int value) { *to = value; } };
using Sink = std::conditional_t<kDryRun, Discard, Keep>;
__device__ __noinline__ int smooth(Profile before, Profile *after, int reach) {
  int change = 0;
  for (int i = 0; i < 8; ++i) {
    const int value = (before.level[(i + reach) & 7] + before.level[(i - reach) & 7]) / 2;
    Sink::put(&after->level[i], value);
    change += abs(value - before.level[i]);
  }
  return change;
}
__global__ void run(Profile *profiles, int *out, int reach) { out[threadIdx.x] = smooth(profiles[threadIdx.x], profiles + threadIdx.x, reach); }
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(64);
  run<<<1, 64>>>(reinterpret_cast<Profile *>(in), out, 1);
  return report(out, 64);
}
