#include "util.h"
struct Monitor { const int *dropped; __device__ int read() const { return *dropped; } };
struct Histogram {
  int count[28], dropped;
  Histogram() = default;
  __device__ explicit Histogram(Monitor &m) : count{}, dropped(0) { m.dropped = &dropped; }
};
static __global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  Monitor monitor;
  Histogram h(monitor);
  for (int k = 0; k < n; ++k) {
    if (in[t + k] < 560) h.count[in[t + k] / 20]++;
    else h.dropped++;
  }
  out[t] = h.count[in[t] % 28] + 1000 * monitor.read();
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 20), *out = device_zeros<int>(1 << 20);
  run<<<8, 128>>>(in, out, 30 + argc);
  return report(out, 1 << 20);
}
