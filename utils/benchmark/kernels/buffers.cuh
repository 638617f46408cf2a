// What the timer gives to each benchmark. A benchmark defines `launch`, and may define `set_up`.
#pragma once

constexpr int kThreads = 1 << 20;
constexpr int kInputs = 1 << 25;
constexpr int kBlock = 128;
constexpr int kGrid = kThreads / kBlock;

struct Buffers {
  const float* values;   // kInputs numbers in [0, 1)
  const unsigned* keys;  // kInputs random words
  double* out;           // one result for each of kThreads
};

__host__ __device__ inline unsigned scramble(unsigned state) {
  return state * 1664525u + 1013904223u;
}
