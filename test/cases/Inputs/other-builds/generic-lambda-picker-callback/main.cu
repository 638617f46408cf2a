// A picker is used on four taps directly, and on a longer history through a callback.
#include "util.h"
static __device__ __forceinline__ int newest_two(int (*get)(const int *, int), const int *items, int last) {
  return get(items, last) + get(items, last - 1);
}
__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  auto pick = [](const int *items, auto at) { return items[at]; };
  int taps[4] = {in[t], in[t + 1], in[t + 2], in[t + 3]};
  int history[6] = {in[t + 4], in[t + 5], in[t + 6], in[t + 7], in[t + 8], in[t + 9]};
  int sum = 0;
  for (int k = 0; k < n; ++k) sum += pick(taps, in[t + 10 + k] & 3) * newest_two(pick, history, 1 + in[t + 20 + k] % 5);
  out[t] = sum;
}

int main(int argc, char **) {
  int *in = device_input<int>(65536);
  int *out = device_zeros<int>(4096);
  run<<<8, 128>>>(in, out, 3 + argc);
  return report(out, 4096);
}
