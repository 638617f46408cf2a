#include "util.h"

struct Fixed {
  int raw;
  template <class T> __device__ T as() const { return T(raw) / T(16); }
};

static __device__ Fixed score(const int *in, int t, int n) {
  int bins[24] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 24] += k + 1;
  int best = bins[in[t] % 24] + bins[t % 24];
  return Fixed{best};
}

__global__ void rate(const int *in, int *out, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  auto s = score(in, t, n);
#ifdef WHOLE_UNITS
  out[t] = s.as<int>();
#else
  out[t] = s.raw;
#endif
}

int main() {
  int *in = device_input<int>(8192), *out = device_zeros<int>(4096);
  rate<<<32, 128>>>(in, out, 40);
  return report(out, 4096);
}
