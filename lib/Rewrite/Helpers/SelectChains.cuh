// A fix copies a block with its guard into the user's file, so each stands alone.
// Only a conditional expression works: nvcc turns `if (k == i) a[k] = v` back
// into `a[i] = v`.

#ifndef REGFIX_SELECT_AT
#define REGFIX_SELECT_AT
// Reads one element by constant indices alone, so that the array can stay in registers.
template <class T, int N>
__host__ __device__ __forceinline__ T select_at(const T (&items)[N], int index) {
  T element = items[0];
#pragma unroll
  for (int k = 0; k < int(N); ++k)
    element = k == index ? items[k] : element;
  return element;
}
#endif

#ifndef REGFIX_SELECT_AT_STD
#define REGFIX_SELECT_AT_STD
// Reads one element by constant indices alone, so that the array can stay in registers.
template <template <class, size_t> class Array, class T, size_t N>
__host__ __device__ __forceinline__ T select_at(const Array<T, N> &items, int index) {
  T element = items[0];
#pragma unroll
  for (int k = 0; k < int(N); ++k)
    element = k == index ? items[k] : element;
  return element;
}
#endif

#ifndef REGFIX_SELECT_AT_POINTER
#define REGFIX_SELECT_AT_POINTER
// Reads one element by constant indices alone, so that the array can stay in registers.
template <int N, class T>
__host__ __device__ __forceinline__ T select_at(const T *items, int index) {
  T element = items[0];
#pragma unroll
  for (int k = 0; k < int(N); ++k)
    element = k == index ? items[k] : element;
  return element;
}
#endif

#ifndef REGFIX_SELECT_AT_2D
#define REGFIX_SELECT_AT_2D
// Reads one element by constant indices alone, so that the array can stay in registers.
template <class T, int N, int M>
__host__ __device__ __forceinline__ T select_at(const T (&items)[N][M], int row, int column) {
  T element = items[0][0];
#pragma unroll
  for (int r = 0; r < N; ++r)
#pragma unroll
    for (int c = 0; c < M; ++c)
      element = r == row && c == column ? items[r][c] : element;
  return element;
}
#endif

#ifndef REGFIX_STORE_AT
#define REGFIX_STORE_AT
// Sets one element by constant indices alone, so that the array can stay in registers.
template <class T, int N, class Value>
__host__ __device__ __forceinline__ void store_at(T (&items)[N], int index, Value value) {
  const T element = value;
#pragma unroll
  for (int k = 0; k < int(N); ++k)
    items[k] = k == index ? element : items[k];
}
#endif

#ifndef REGFIX_STORE_AT_STD
#define REGFIX_STORE_AT_STD
// Sets one element by constant indices alone, so that the array can stay in registers.
template <template <class, size_t> class Array, class T, size_t N, class Value>
__host__ __device__ __forceinline__ void store_at(Array<T, N> &items, int index, Value value) {
  const T element = value;
#pragma unroll
  for (int k = 0; k < int(N); ++k)
    items[k] = k == index ? element : items[k];
}
#endif

#ifndef REGFIX_STORE_AT_POINTER
#define REGFIX_STORE_AT_POINTER
// Sets one element by constant indices alone, so that the array can stay in registers.
template <int N, class T, class Value>
__host__ __device__ __forceinline__ void store_at(T *items, int index, Value value) {
  const T element = value;
#pragma unroll
  for (int k = 0; k < int(N); ++k)
    items[k] = k == index ? element : items[k];
}
#endif

#ifndef REGFIX_STORE_AT_2D
#define REGFIX_STORE_AT_2D
// Sets one element by constant indices alone, so that the array can stay in registers.
template <class T, int N, int M, class Value>
__host__ __device__ __forceinline__ void store_at(T (&items)[N][M], int row, int column, Value value) {
  const T element = value;
#pragma unroll
  for (int r = 0; r < N; ++r)
#pragma unroll
    for (int c = 0; c < M; ++c)
      items[r][c] = r == row && c == column ? element : items[r][c];
}
#endif

#ifndef REGFIX_UPDATE_AT
#define REGFIX_UPDATE_AT
// Changes one element by constant indices alone, so that the array can stay in registers.
template <class T, int N, class Change>
__host__ __device__ __forceinline__ void update_at(T (&items)[N], int index, Change change) {
  T element = items[0];
#pragma unroll
  for (int k = 0; k < int(N); ++k)
    element = k == index ? items[k] : element;
  change(element);
#pragma unroll
  for (int k = 0; k < int(N); ++k)
    items[k] = k == index ? element : items[k];
}
#endif

#ifndef REGFIX_UPDATE_AT_STD
#define REGFIX_UPDATE_AT_STD
// Changes one element by constant indices alone, so that the array can stay in registers.
template <template <class, size_t> class Array, class T, size_t N, class Change>
__host__ __device__ __forceinline__ void update_at(Array<T, N> &items, int index, Change change) {
  T element = items[0];
#pragma unroll
  for (int k = 0; k < int(N); ++k)
    element = k == index ? items[k] : element;
  change(element);
#pragma unroll
  for (int k = 0; k < int(N); ++k)
    items[k] = k == index ? element : items[k];
}
#endif

#ifndef REGFIX_UPDATE_AT_POINTER
#define REGFIX_UPDATE_AT_POINTER
// Changes one element by constant indices alone, so that the array can stay in registers.
template <int N, class T, class Change>
__host__ __device__ __forceinline__ void update_at(T *items, int index, Change change) {
  T element = items[0];
#pragma unroll
  for (int k = 0; k < int(N); ++k)
    element = k == index ? items[k] : element;
  change(element);
#pragma unroll
  for (int k = 0; k < int(N); ++k)
    items[k] = k == index ? element : items[k];
}
#endif

#ifndef REGFIX_UPDATE_AT_2D
#define REGFIX_UPDATE_AT_2D
// Changes one element by constant indices alone, so that the array can stay in registers.
template <class T, int N, int M, class Change>
__host__ __device__ __forceinline__ void update_at(T (&items)[N][M], int row, int column, Change change) {
  T element = items[0][0];
#pragma unroll
  for (int r = 0; r < N; ++r)
#pragma unroll
    for (int c = 0; c < M; ++c)
      element = r == row && c == column ? items[r][c] : element;
  change(element);
#pragma unroll
  for (int r = 0; r < N; ++r)
#pragma unroll
    for (int c = 0; c < M; ++c)
      items[r][c] = r == row && c == column ? element : items[r][c];
}
#endif

#ifndef REGFIX_SWAP_AT
#define REGFIX_SWAP_AT
// Swaps two elements by constant indices alone, so that the array can stay in registers.
template <class T, int N>
__host__ __device__ __forceinline__ void swap_at(T (&items)[N], int index, int other) {
  T first = items[0], second = items[0];
#pragma unroll
  for (int k = 0; k < int(N); ++k)
    first = k == index ? items[k] : first, second = k == other ? items[k] : second;
#pragma unroll
  for (int k = 0; k < int(N); ++k)
    items[k] = k == index ? second : k == other ? first : items[k];
}
#endif

#ifndef REGFIX_SWAP_AT_STD
#define REGFIX_SWAP_AT_STD
// Swaps two elements by constant indices alone, so that the array can stay in registers.
template <template <class, size_t> class Array, class T, size_t N>
__host__ __device__ __forceinline__ void swap_at(Array<T, N> &items, int index, int other) {
  T first = items[0], second = items[0];
#pragma unroll
  for (int k = 0; k < int(N); ++k)
    first = k == index ? items[k] : first, second = k == other ? items[k] : second;
#pragma unroll
  for (int k = 0; k < int(N); ++k)
    items[k] = k == index ? second : k == other ? first : items[k];
}
#endif

#ifndef REGFIX_SWAP_AT_POINTER
#define REGFIX_SWAP_AT_POINTER
// Swaps two elements by constant indices alone, so that the array can stay in registers.
template <int N, class T>
__host__ __device__ __forceinline__ void swap_at(T *items, int index, int other) {
  T first = items[0], second = items[0];
#pragma unroll
  for (int k = 0; k < int(N); ++k)
    first = k == index ? items[k] : first, second = k == other ? items[k] : second;
#pragma unroll
  for (int k = 0; k < int(N); ++k)
    items[k] = k == index ? second : k == other ? first : items[k];
}
#endif

#ifndef REGFIX_APPLY_AT
#define REGFIX_APPLY_AT
// Changes one element by constant indices alone, so that the array can stay in registers.
template <class T, int N, class Change>
__host__ __device__ __forceinline__ void apply_at(T (&items)[N], int index, Change change) {
#pragma unroll
  for (int k = 0; k < int(N); ++k) {
    T element = items[k];
    change(element);
    items[k] = k == index ? element : items[k];
  }
}
#endif

#ifndef REGFIX_APPLY_AT_STD
#define REGFIX_APPLY_AT_STD
// Changes one element by constant indices alone, so that the array can stay in registers.
template <template <class, size_t> class Array, class T, size_t N, class Change>
__host__ __device__ __forceinline__ void apply_at(Array<T, N> &items, int index, Change change) {
#pragma unroll
  for (int k = 0; k < int(N); ++k) {
    T element = items[k];
    change(element);
    items[k] = k == index ? element : items[k];
  }
}
#endif

#ifndef REGFIX_APPLY_AT_POINTER
#define REGFIX_APPLY_AT_POINTER
// Changes one element by constant indices alone, so that the array can stay in registers.
template <int N, class T, class Change>
__host__ __device__ __forceinline__ void apply_at(T *items, int index, Change change) {
#pragma unroll
  for (int k = 0; k < int(N); ++k) {
    T element = items[k];
    change(element);
    items[k] = k == index ? element : items[k];
  }
}
#endif
