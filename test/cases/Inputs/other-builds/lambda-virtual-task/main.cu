// Wraps a lambda in a polymorphic task on the device and runs the task later.
#include "util.h"
struct Task { __device__ virtual void run(int t) const = 0; };
template <class F> struct TaskOf : Task {
  F f;
  __device__ TaskOf(F f) : f(f) {}
  __device__ void run(int t) const override { f(t); }
};
__device__ Task *task;
template <class F> __global__ void __launch_bounds__(32) make_task(F f) {
  if (threadIdx.x == 0) task = new TaskOf<F>(f);
  f(4064 + threadIdx.x); // The tail that fills no whole block.
}
__global__ void run_task() { task->run(blockIdx.x * blockDim.x + threadIdx.x); }
void count(const int *in, int *out, int n) {
  make_task<<<1, 32>>>([=] __device__(int t) {
    int bins[32] = {};
    for (int k = 0; k < n; ++k) bins[in[t + k] % 32] += k;
    int best = bins[in[t] % 32] + 3 * bins[in[t + 1] % 32];
    out[t] = best;
  });
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count(in, out, 100);
  run_task<<<31, 128>>>();
  return report(out, 4096);
}
