__global__ void lookup(const int *in, int *out) {
  /* größe */ const short steps[12] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
  out[threadIdx.x] = steps[in[threadIdx.x]];
}
