// Volatile accesses keep their order, so all N values are alive at once.
template <int N> __device__ __forceinline__ void crowd(volatile int *v) {
  int held[N];
#pragma unroll
  for (int k = 0; k < N; ++k) held[k] = v[k];
#pragma unroll
  for (int k = 0; k < N; ++k) v[k] = held[N - 1 - k];
}
