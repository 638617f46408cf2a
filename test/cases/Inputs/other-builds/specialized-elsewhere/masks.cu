#include "tally.cuh"
// Unsigned inputs are bit masks, so their bits are counted.
template <>
__global__ void tally<unsigned>(const unsigned *in, int *out, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bits = 0;
  for (int k = 0; k < n; ++k) bits += __popc(in[t + k]);
  out[t] = bits;
}

void tally_unsigned(const unsigned *in, int *out) {
  tally<<<16, 128>>>(in, out, 40);
}
