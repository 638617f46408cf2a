// A fix copies a block with its guard into the user's file, so each stands alone.

#ifndef REGFIX_SORT_ITEMS
#define REGFIX_SORT_ITEMS
// Sorts by exchanges at constant indices alone, so that the array can stay in registers.
template <int Length, class Item>
__host__ __device__ __forceinline__ void sort_items(Item (&items)[Length]) {
#ifdef __CUDA_ARCH__
#pragma unroll
#endif
  for (int pass = 0; pass < Length; ++pass) {
#ifdef __CUDA_ARCH__
#pragma unroll
#endif
    for (int k = 0; k < Length - 1; ++k) {
      if (k % 2 != pass % 2)
        continue;
      const Item left = items[k], right = items[k + 1];
      items[k] = right < left ? right : left;
      items[k + 1] = right < left ? left : right;
    }
  }
}
#endif
