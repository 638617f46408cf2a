static __global__ void kernel(const int *in, int *out, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[36] = {};
  __shared__ int weight[3328];
  for (int k = threadIdx.x; k < 3328; k += blockDim.x) weight[k] = in[k];
  __syncthreads();
  for (int k = 0; k < n; ++k) bins[in[t + k] % 36] += weight[(t + k) % 3328];
  int best = bins[in[t] % 36] + bins[t % 36];
  out[t] = best * 3;
}

void run_fine(const int *in, int *out, int count, int threads) {
  kernel<<<count / threads, threads>>>(in, out, 40);
}
