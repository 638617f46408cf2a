// One block of a cluster takes a snapshot of a buffer, which the other block then refills.
#include "util.h"
#include <cooperative_groups.h>
__global__ void __cluster_dims__(2, 1, 1) relay(int *buffer, int *out, int n) {
  const int t = threadIdx.x;
  if (blockIdx.x == 0) {
    int snapshot[200];
    for (int k = 0; k < n; ++k) snapshot[k] = buffer[k];
    cooperative_groups::cluster_group::sync();
    cooperative_groups::cluster_group::sync();
    out[t] = snapshot[t % n] - buffer[t];
  } else {
    cooperative_groups::cluster_group::sync();
    buffer[t] = 7 * t;
    cooperative_groups::cluster_group::sync();
  }
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(128);
  relay<<<2, 128>>>(in, out, 120);
  return report(out, 128);
}
