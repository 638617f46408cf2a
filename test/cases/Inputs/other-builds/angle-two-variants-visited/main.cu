// The host picks a launch by visiting two variants, after one direct warm-up call.
#include "util.h"
#include <variant>
static __global__ void render(float *out, float seconds, float gain) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] += gain * (sinf(2764.6f * seconds + 0.06f * threadIdx.x) + cosf(1382.3f * seconds + 0.03f * threadIdx.x));
}

int main(int argc, char **) {
  float *out = device_zeros<float>(1024);
  auto launch = [out](float seconds, float gain) { render<<<8, 128>>>(out, seconds, gain); };
  launch(0.0f, 1.0f);
  std::variant<int, float> start = 60 * argc, volume = 0.5f;
  std::visit(launch, start, volume);
  return report(out, 1024);
}
