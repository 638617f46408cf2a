// Three kernels each call two of three staging routines, which are not inlined.
#include "util.h"
__device__ __noinline__ int gather_nodes(const int *in, int t) {
  __shared__ int nodes[1024];
  for (int k = threadIdx.x; k < 1024; k += blockDim.x) nodes[k] = in[k + 0];
  __syncthreads();
  return nodes[in[t]];
}
__device__ __noinline__ int gather_edges(const int *in, int t) {
  __shared__ int edges[1024];
  for (int k = threadIdx.x; k < 1024; k += blockDim.x) edges[k] = in[k + 1024];
  __syncthreads();
  return edges[in[t]];
}
__device__ __noinline__ int gather_faces(const int *in, int t) {
  __shared__ int faces[1024];
  for (int k = threadIdx.x; k < 1024; k += blockDim.x) faces[k] = in[k + 2048];
  __syncthreads();
  return faces[in[t]];
}
__global__ void lengths(const int *in, int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = gather_nodes(in, t) + gather_edges(in, t);
}
__global__ void areas(const int *in, int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] += gather_edges(in, t) + gather_faces(in, t);
}
static __global__ void count(const int *in, int *out, int n) {
  extern __shared__ int staged[];
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = threadIdx.x; k < 1024; k += blockDim.x) staged[k] = in[k];
  __syncthreads();
  int bins[23] = {};
  for (int k = 0; k < n; ++k) bins[staged[threadIdx.x + k] % 23] += k;
  out[t] += bins[in[t] % 23] + gather_nodes(in, t) + gather_faces(in, t);
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536), *out = device_zeros<int>(65536);
  lengths<<<4, 128>>>(in, out);
  areas<<<4, 128>>>(in, out);
  count<<<4, 384, 1024 * sizeof(int)>>>(in, out, 50);
  return report(out, 65536);
}
