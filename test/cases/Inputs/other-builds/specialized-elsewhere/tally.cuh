#pragma once
template <class T>
__global__ void tally(const T *in, int *out, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[24] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 24] += k + 1;
  int best = bins[in[t] % 24] + bins[t % 24];
  out[t] = best;
}
