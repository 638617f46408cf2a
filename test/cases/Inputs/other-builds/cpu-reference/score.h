#pragma once
#ifdef __CUDACC__
#define DEVICE __device__ inline
#else
#define DEVICE inline
#endif

DEVICE int score(int a, int b) {
  const int moves[10] = {a, b, -a, -b, a + b, a - b, a ^ b, a | b, a & b, a * b};
  int total = 0;
  for (int i = 0; i < b; ++i)
    total += moves[(a >> i) % 10];
  return total;
}
