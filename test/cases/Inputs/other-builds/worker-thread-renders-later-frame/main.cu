// The first frame warms up on the main thread, and a worker renders one at a later time.
#include "util.h"
#include <thread>
static __global__ void render(float *out, float seconds) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = sinf(2764.6f * seconds + 0.06f * threadIdx.x) + 0.5f * cosf(5529.2f * seconds + 0.12f * threadIdx.x);
}

int main() {
  float *out = device_zeros<float>(2048);
  auto frame = [](float *target, float seconds) { render<<<8, 128>>>(target, seconds); };
  frame(out, 0.0f);
  std::thread worker(frame, out + 1024, 60.0f);
  worker.join();
  return report(out, 2048);
}
