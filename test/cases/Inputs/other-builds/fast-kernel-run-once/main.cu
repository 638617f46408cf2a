// Counts digits in batches of several block sizes, and adds a start-up charge the first time only.
#include "util.h"
#include <vector>
template <class Action> __device__ void run_once(Action action) {
  static int done = 0;
  if (atomicExch(&done, 1) == 0) action();
}
__global__ void tally(const int *in, int *out, int n) {
  const int t = threadIdx.x;
  if (t == 0) run_once([=] { out[0] += 1000; });
  int counts[32] = {};
  for (int k = 0; k < n; ++k) counts[in[t + k] & 31]++;
  out[t] += counts[in[t] & 31];
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(512);
  for (int threads : std::vector<int>{64, 512}) tally<<<1, threads>>>(in, out, 50);
  return report(out, 512);
}
