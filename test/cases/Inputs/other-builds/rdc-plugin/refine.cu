#ifdef WITH_REFINE
extern __device__ int weight_of(const int *in, int id, int n);
__global__ void refine_kernel(const int *in, int *out, int n) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  out[id] += weight_of(in, n - 1 - id, n);
}
void refine(const int *in, int *out, int n) { refine_kernel<<<n / 64, 64>>>(in, out, n); }
#endif
