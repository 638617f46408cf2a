// As SelectChains.cuh, for arrays of bytes.

#ifndef REGFIX_SELECT_BYTE
#define REGFIX_SELECT_BYTE
// Reads one element by constant indices alone, so that a local array can stay in registers.
template <class T, int N>
__host__ __device__ __forceinline__ T select_byte(const T (&items)[N], int index) {
#ifdef __CUDA_ARCH__
  static_assert(sizeof(T) == 1, "elements are packed as bytes");
  if (__isLocal(&items[0])) {
    unsigned long long word = 0;
    const int shift = index % 8 * 8;
#pragma unroll
    for (int k = 0; k < int(N); ++k)
      word |= N <= 8 || k / 8 == index / 8 ? (items[k] & 255ull) << k % 8 * 8 : 0;
    return T(word >> shift);
  }
#endif
  return items[index];
}
#endif

#ifndef REGFIX_STORE_BYTE
#define REGFIX_STORE_BYTE
// Sets one element by constant indices alone, so that a local array can stay in registers.
template <class T, int N, class Value>
__host__ __device__ __forceinline__ void store_byte(T (&items)[N], int index, Value value) {
#ifdef __CUDA_ARCH__
  static_assert(sizeof(T) == 1, "elements are packed as bytes");
  if (__isLocal(&items[0])) {
    unsigned long long word = 0;
    const int shift = index % 8 * 8;
#pragma unroll
    for (int k = 0; k < int(N); ++k)
      word |= N <= 8 || k / 8 == index / 8 ? (items[k] & 255ull) << k % 8 * 8 : 0;
    const T element = value;
    word = (word & ~(255ull << shift)) | (element & 255ull) << shift;
#pragma unroll
    for (int k = 0; k < int(N); ++k)
      items[k] = N <= 8 || k / 8 == index / 8 ? T(word >> k % 8 * 8) : items[k];
    return;
  }
#endif
  items[index] = value;
}
#endif

#ifndef REGFIX_UPDATE_BYTE
#define REGFIX_UPDATE_BYTE
// Changes one element by constant indices alone, so that a local array can stay in registers.
template <class T, int N, class Change>
__host__ __device__ __forceinline__ void update_byte(T (&items)[N], int index, Change change) {
#ifdef __CUDA_ARCH__
  static_assert(sizeof(T) == 1, "elements are packed as bytes");
  if (__isLocal(&items[0])) {
    unsigned long long word = 0;
    const int shift = index % 8 * 8;
#pragma unroll
    for (int k = 0; k < int(N); ++k)
      word |= N <= 8 || k / 8 == index / 8 ? (items[k] & 255ull) << k % 8 * 8 : 0;
    T element = T(word >> shift);
    change(element);
    word = (word & ~(255ull << shift)) | (element & 255ull) << shift;
#pragma unroll
    for (int k = 0; k < int(N); ++k)
      items[k] = N <= 8 || k / 8 == index / 8 ? T(word >> k % 8 * 8) : items[k];
    return;
  }
#endif
  change(items[index]);
}
#endif
