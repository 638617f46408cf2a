// One kernel for each thing that a cubin records.
__device__ __noinline__ int callee(int *p) {
  int bins[20] = {};
  for (int i = 0; i < p[1]; ++i)
    bins[p[i]] += i;
  return bins[p[2]];
}
__global__ void calls(int *p) { *p = callee(p); }

__device__ int walk(int *p, int n) { return n ? walk(p, n - 1) * walk(p, p[n]) : *p; }
__global__ void recurses(int *p) { *p = walk(p, *p); }

__global__ void shares(int *p) {
  __shared__ int row[100];
  row[threadIdx.x] = *p;
  __syncthreads();
  *p = row[p[1]];
}

__global__ void __launch_bounds__(1024, 2) spills(double *p, int n) {
  double sum[16];
#pragma unroll
  for (int i = 0; i < 16; ++i)
    sum[i] = p[i * n];
#pragma unroll 1
  for (int j = 0; j < n; ++j)
#pragma unroll
    for (int i = 0; i < 16; ++i)
      sum[i] = sum[i] * sum[(i + 1) % 16] + p[j];
#pragma unroll
  for (int i = 0; i < 16; ++i)
    p[i * n] = sum[i];
}
