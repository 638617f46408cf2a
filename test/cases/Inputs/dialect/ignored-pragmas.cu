// nvcc at most warns of these.
template <int N> __global__ void fill(int *out, int n) {
#pragma unroll
  int first = 0;
#pragma unroll
#pragma unroll
  for (int i = first; i < 4; ++i) out[i] = 1;
#pragma unroll(N - 2)
  for (int i = 0; i < n; ++i) out[i] += 1;
}
void launch(int *out) { fill<1><<<1, 1>>>(out, 1); }
