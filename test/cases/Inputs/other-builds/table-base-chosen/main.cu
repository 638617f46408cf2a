// A filter takes its gains from a base class: fixed ones, or calibrated ones.
#include "util.h"
#include <type_traits>
#ifndef CALIBRATED
#define CALIBRATED 0
#endif
struct FixedGains { static constexpr short low = 3, high = 9; };
struct CalibratedGains { short low = 4, high = 8; };
struct Filter : std::conditional_t<CALIBRATED, CalibratedGains, FixedGains> {
  __device__ int gain(int band) const {
    const short gains[12] = {low, low, low, 4, 5, 6, 6, 7, 8, high, high, high};
    return gains[band];
  }
};
__global__ void k(const int *in, int *out, Filter f) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = in[t + 1] * f.gain(in[t] % 12);
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(1 << 18), *out = device_zeros<int>(1 << 18);
  k<<<8, 128>>>(in, out, Filter{});
  return report(out, 4096);
}
