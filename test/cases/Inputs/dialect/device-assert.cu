__global__ void k(int *out) {
#ifdef __CUDA_ARCH__
  assert(out);
#endif
  *out = 1;
}
