#include "util.h"
struct Feed {
  const int *data;
  int lane;
};
__device__ int fetch(Feed &feed, int k) {
  return feed.data[k];
}

__launch_bounds__(1024) __global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int *row = in + t * 64;
  int latest[16] = {};
  Feed feed{row, row[63] & 15};
  for (int k = 0; k < n; ++k) {
    latest[feed.lane] = fetch(feed, k);
    feed.lane = (feed.lane + row[k]) & 15;
  }
  out[t] = latest[0] + 2 * latest[1] + 3 * latest[2] + 5 * latest[3];
}

int main() {
  const int threads = 256;
  int *in = device_input<int>(threads * 64), *out = device_zeros<int>(threads);
  run<<<2, 128>>>(in, out, 20);
  return report(out, threads);
}
