// Hands a local struct to a function that stays out of line.
#include "buffers.cuh"

struct Body {
  float place, speed, drag;
};

__device__ __noinline__ void advance(Body& body, float push) {
  body.speed = fmaf(body.speed, body.drag, push);
  body.place += body.speed;
}

__global__ void outlined(const float* values, double* out, int steps) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  Body body{0, 0, values[t]};
  for (int step = 0; step < steps; ++step) advance(body, values[t + step]);
  out[t] = body.place;
}

extern "C" void launch(Buffers b) { outlined<<<kGrid, kBlock>>>(b.values, b.out, 128); }
