// nvcc ignores an unroll count that is not positive.
template <int N> __global__ void fill(int *out, int n) {
#pragma unroll(N - 2)
  for (int i = 0; i < n; ++i) out[i] += 1;
}
void launch(int *out) { fill<1><<<1, 1>>>(out, 1); }
