// A filter applies a window, a lambda at namespace scope, to long lags.
#include "util.h"
static __host__ __device__ double ripple(double phase) { return cos(phase); }
namespace windows {
constexpr auto comb = [](double lag) { return 1 + ripple(lag * 1e7); };
}
template <class Window> __device__ double weigh(Window window, double lag) { return window(lag); }
static __global__ void run(const int *in, double *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  double sum = ripple(0.01 * threadIdx.x);
  for (int k = 0; k < n; ++k) sum += weigh(windows::comb, in[t + k]);
  out[t] = sum;
}

int main(int argc, char **) {
  int *in = device_input<int>(65536);
  double *out = device_zeros<double>(4096);
  run<<<8, 128>>>(in, out, 3 + argc);
  return report(out, 4096);
}
