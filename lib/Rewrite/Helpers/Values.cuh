// A fix copies a block with its guard into the user's file, so each stands alone.

#ifndef REGFIX_SWAP_CONTENTS
#define REGFIX_SWAP_CONTENTS
// Swapping values, not pointers, lets both arrays stay in registers.
template <class Item, int Length>
__host__ __device__ __forceinline__ void swap_contents(Item (&a)[Length], Item (&b)[Length]) {
#ifdef __CUDA_ARCH__
#pragma unroll
#endif
  for (int k = 0; k < Length; ++k) {
    const Item held = a[k];
    a[k] = b[k];
    b[k] = held;
  }
}
#endif

#ifndef REGFIX_VALUE_OF
#define REGFIX_VALUE_OF
// Makes ?: choose between values, not addresses, so that both can stay in registers.
// An object whose copy would run code is passed on as it is.
template <class Object, bool IsPlain = __is_trivially_copyable(Object)> struct regfix_value { typedef Object Type; };
template <class Object> struct regfix_value<Object, false> { typedef Object &Type; };
template <class Object, class Result = typename regfix_value<Object>::Type>
__host__ __device__ __forceinline__ Result value_of(Object &object) {
  return object;
}
#endif
