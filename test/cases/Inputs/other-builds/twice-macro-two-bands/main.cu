// The same statement runs for the audio and for the radio band.
#include "util.h"
#define FOR_EACH_BAND(...) \
  do { { const float omega = 0.25f; __VA_ARGS__; } { const float omega = 440.0f; __VA_ARGS__; } } while (0)
__global__ void run(const int *in, float *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  FOR_EACH_BAND(sum += in[t] * sinf(omega * threadIdx.x * 4));
  out[t] = sum + n;
}

int main(int argc, char **) {
  int *in = device_input<int>(65536);
  float *out = device_zeros<float>(4096);
  run<<<8, 128>>>(in, out, 3 + argc);
  return report(out, 4096);
}
