// A fix copies a block with its guard into the user's file, so each stands alone.

#ifndef REGFIX_SELECT_BYTE
#define REGFIX_SELECT_BYTE
// Reads one element by constant indices alone, so that the array can stay in registers.
template <class T, int N>
__host__ __device__ __forceinline__ T select_byte(const T (&items)[N], int index) {
  unsigned long long word = 0;
  const int shift = index % 8 * 8;
#pragma unroll
  for (int k = 0; k < int(N); ++k)
    word |= N <= 8 || k / 8 == index / 8 ? (items[k] & 255ull) << k % 8 * 8 : 0;
  return T(word >> shift);
}
#endif

#ifndef REGFIX_SELECT_BYTE_STD
#define REGFIX_SELECT_BYTE_STD
// Reads one element by constant indices alone, so that the array can stay in registers.
template <template <class, size_t> class Array, class T, size_t N>
__host__ __device__ __forceinline__ T select_byte(const Array<T, N> &items, int index) {
  unsigned long long word = 0;
  const int shift = index % 8 * 8;
#pragma unroll
  for (int k = 0; k < int(N); ++k)
    word |= N <= 8 || k / 8 == index / 8 ? (items[k] & 255ull) << k % 8 * 8 : 0;
  return T(word >> shift);
}
#endif

#ifndef REGFIX_SELECT_BYTE_POINTER
#define REGFIX_SELECT_BYTE_POINTER
// Reads one element by constant indices alone, so that the array can stay in registers.
template <int N, class T>
__host__ __device__ __forceinline__ T select_byte(const T *items, int index) {
  unsigned long long word = 0;
  const int shift = index % 8 * 8;
#pragma unroll
  for (int k = 0; k < int(N); ++k)
    word |= N <= 8 || k / 8 == index / 8 ? (items[k] & 255ull) << k % 8 * 8 : 0;
  return T(word >> shift);
}
#endif

#ifndef REGFIX_STORE_BYTE
#define REGFIX_STORE_BYTE
// Sets one element by constant indices alone, so that the array can stay in registers.
template <class T, int N, class Value>
__host__ __device__ __forceinline__ void store_byte(T (&items)[N], int index, Value value) {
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
}
#endif

#ifndef REGFIX_STORE_BYTE_STD
#define REGFIX_STORE_BYTE_STD
// Sets one element by constant indices alone, so that the array can stay in registers.
template <template <class, size_t> class Array, class T, size_t N, class Value>
__host__ __device__ __forceinline__ void store_byte(Array<T, N> &items, int index, Value value) {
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
}
#endif

#ifndef REGFIX_STORE_BYTE_POINTER
#define REGFIX_STORE_BYTE_POINTER
// Sets one element by constant indices alone, so that the array can stay in registers.
template <int N, class T, class Value>
__host__ __device__ __forceinline__ void store_byte(T *items, int index, Value value) {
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
}
#endif

#ifndef REGFIX_UPDATE_BYTE
#define REGFIX_UPDATE_BYTE
// Changes one element by constant indices alone, so that the array can stay in registers.
template <class T, int N, class Change>
__host__ __device__ __forceinline__ void update_byte(T (&items)[N], int index, Change change) {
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
}
#endif

#ifndef REGFIX_UPDATE_BYTE_STD
#define REGFIX_UPDATE_BYTE_STD
// Changes one element by constant indices alone, so that the array can stay in registers.
template <template <class, size_t> class Array, class T, size_t N, class Change>
__host__ __device__ __forceinline__ void update_byte(Array<T, N> &items, int index, Change change) {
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
}
#endif

#ifndef REGFIX_UPDATE_BYTE_POINTER
#define REGFIX_UPDATE_BYTE_POINTER
// Changes one element by constant indices alone, so that the array can stay in registers.
template <int N, class T, class Change>
__host__ __device__ __forceinline__ void update_byte(T *items, int index, Change change) {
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
}
#endif
