template <class T> __global__ void tally(const T *in, T *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[28] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 28] += k;
  out[t] += bins[in[t] % 28];
}
template <class T> __global__ void recount(const T *in, T *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[28] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 28] += k;
  out[t] += bins[in[t] % 28];
}
void coarse(const int *in, int *out) {
  tally<<<8, 128>>>(in, out, 40);
  recount<<<8, 64>>>(in, out, 40);
}
