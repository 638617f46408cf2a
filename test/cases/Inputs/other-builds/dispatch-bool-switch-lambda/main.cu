// A flag becomes a constant, in the manner of BOOL_SWITCH.
#include "util.h"
#define BOOL_SWITCH(condition, NAME, ...)  \
  [&] {                                    \
    if (condition) {                       \
      constexpr bool NAME = true;          \
      return __VA_ARGS__();                \
    } else {                               \
      constexpr bool NAME = false;         \
      return __VA_ARGS__();                \
    }                                      \
  }()
__global__ void run(const int *in, float *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  BOOL_SWITCH(n > 2, IsCarrier, [&] {
    constexpr float omega = IsCarrier ? 2000.0f : 0.5f;
    out[t] = in[t] * sinf(omega * threadIdx.x);
  });
}

int main(int argc, char **) {
  int *in = device_input<int>(65536);
  float *out = device_zeros<float>(4096);
  run<<<8, 128>>>(in, out, 3 + argc);
  return report(out, 4096);
}
