#ifdef WITH_CHECKS
// Needs separate compilation.
extern __constant__ int *c_out;
__global__ void clamp() {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (c_out[t] > 5000) c_out[t] = 5000;
}
void run_checks() { clamp<<<32, 128>>>(); }
#else
void run_checks() {}
#endif
