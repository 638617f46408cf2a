// A fix copies a block with its guard into the user's file, so each stands alone.

#ifndef REGFIX_SWAP_CONTENTS
#define REGFIX_SWAP_CONTENTS
// Swapping values, not pointers, lets both arrays stay in registers.
template <class T, int N>
__host__ __device__ __forceinline__ void swap_contents(T (&a)[N], T (&b)[N]) {
#ifdef __CUDA_ARCH__
#pragma unroll
#endif
  for (int k = 0; k < N; ++k) {
    const T held = a[k];
    a[k] = b[k];
    b[k] = held;
  }
}
#endif
