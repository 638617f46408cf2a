// nvcc takes a launch spelled with spaces, as Visual Studio formats it. The move to
// shared memory needs its block size.
__global__ void tally(const unsigned char *in, int n, int *out) {
  int bins[24] = {};
  for (int i = threadIdx.x; i < n; i += blockDim.x) bins[in[i] % 24]++;
  for (int b = 0; b < 24; ++b) out[b * blockDim.x + threadIdx.x] = bins[b];
}

void launch(const unsigned char *in, int n, int *out) {
  tally << <1, 32 >> > (in, n, out);
}
