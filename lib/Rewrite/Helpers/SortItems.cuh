// A fix copies a block with its guard into the user's file, so each stands alone.

#ifndef REGFIX_SORT_ITEMS
#define REGFIX_SORT_ITEMS
// Sorts by exchanges at constant indices alone, so that the array can stay in registers.
template <class T, int N>
__host__ __device__ __forceinline__ void sort_items(T (&items)[N]) {
#ifdef __CUDA_ARCH__
#pragma unroll
#endif
  for (int pass = 0; pass < N; ++pass) {
#ifdef __CUDA_ARCH__
#pragma unroll
#endif
    for (int k = 0; k < N - 1; ++k) {
      if (k % 2 != pass % 2)
        continue;
      const T left = items[k], right = items[k + 1];
      items[k] = right < left ? right : left;
      items[k + 1] = right < left ? left : right;
    }
  }
}
#endif
