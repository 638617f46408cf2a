// A fix copies a block with its guard into the user's file, so each stands alone.
// InsertedHelpers.cpp derives the overloads for std::array and for pointers.
// Only a conditional expression works: nvcc turns `if (k == i) a[k] = v` back
// into `a[i] = v`. A chain touches every element, so memory that other threads
// can reach gets the plain subscript; nvcc resolves __isLocal() when it inlines.

#ifndef REGFIX_SELECT_AT
#define REGFIX_SELECT_AT
// Reads one element by constant indices alone, so that a local array can stay in registers.
template <class T, int N>
__host__ __device__ __forceinline__ T select_at(const T (&items)[N], int index) {
#ifdef __CUDA_ARCH__
  static_assert(__is_trivially_copyable(T), "elements are copied freely");
  if (__isLocal(&items[0])) {
    T element = items[0];
#pragma unroll
    for (int k = 0; k < int(N); ++k)
      element = k == index ? items[k] : element;
    return element;
  }
#endif
  return items[index];
}
#endif

#ifndef REGFIX_SELECT_AT_2D
#define REGFIX_SELECT_AT_2D
// Reads one element by constant indices alone, so that a local array can stay in registers.
template <class T, int N, int M>
__host__ __device__ __forceinline__ T select_at(const T (&items)[N][M], int row, int column) {
#ifdef __CUDA_ARCH__
  static_assert(__is_trivially_copyable(T), "elements are copied freely");
  if (__isLocal(&items[0])) {
    T element = items[0][0];
#pragma unroll
    for (int r = 0; r < N; ++r)
#pragma unroll
      for (int c = 0; c < M; ++c)
        element = r == row && c == column ? items[r][c] : element;
    return element;
  }
#endif
  return items[row][column];
}
#endif

#ifndef REGFIX_STORE_AT
#define REGFIX_STORE_AT
// Sets one element by constant indices alone, so that a local array can stay in registers.
template <class T, int N, class Value>
__host__ __device__ __forceinline__ void store_at(T (&items)[N], int index, Value value) {
#ifdef __CUDA_ARCH__
  static_assert(__is_trivially_copyable(T), "elements are copied freely");
  if (__isLocal(&items[0])) {
    const T element = value;
#pragma unroll
    for (int k = 0; k < int(N); ++k)
      items[k] = k == index ? element : items[k];
    return;
  }
#endif
  items[index] = value;
}
#endif

#ifndef REGFIX_STORE_AT_2D
#define REGFIX_STORE_AT_2D
// Sets one element by constant indices alone, so that a local array can stay in registers.
template <class T, int N, int M, class Value>
__host__ __device__ __forceinline__ void store_at(T (&items)[N][M], int row, int column, Value value) {
#ifdef __CUDA_ARCH__
  static_assert(__is_trivially_copyable(T), "elements are copied freely");
  if (__isLocal(&items[0])) {
    const T element = value;
#pragma unroll
    for (int r = 0; r < N; ++r)
#pragma unroll
      for (int c = 0; c < M; ++c)
        items[r][c] = r == row && c == column ? element : items[r][c];
    return;
  }
#endif
  items[row][column] = value;
}
#endif

#ifndef REGFIX_UPDATE_AT
#define REGFIX_UPDATE_AT
// Changes one element by constant indices alone, so that a local array can stay in registers.
template <class T, int N, class Change>
__host__ __device__ __forceinline__ void update_at(T (&items)[N], int index, Change change) {
#ifdef __CUDA_ARCH__
  static_assert(__is_trivially_copyable(T), "elements are copied freely");
  if (__isLocal(&items[0])) {
    T element = items[0];
#pragma unroll
    for (int k = 0; k < int(N); ++k)
      element = k == index ? items[k] : element;
    change(element);
#pragma unroll
    for (int k = 0; k < int(N); ++k)
      items[k] = k == index ? element : items[k];
    return;
  }
#endif
  change(items[index]);
}
#endif

#ifndef REGFIX_UPDATE_AT_2D
#define REGFIX_UPDATE_AT_2D
// Changes one element by constant indices alone, so that a local array can stay in registers.
template <class T, int N, int M, class Change>
__host__ __device__ __forceinline__ void update_at(T (&items)[N][M], int row, int column, Change change) {
#ifdef __CUDA_ARCH__
  static_assert(__is_trivially_copyable(T), "elements are copied freely");
  if (__isLocal(&items[0])) {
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
    return;
  }
#endif
  change(items[row][column]);
}
#endif

#ifndef REGFIX_SWAP_AT
#define REGFIX_SWAP_AT
// Swaps two elements by constant indices alone, so that a local array can stay in registers.
template <class T, int N>
__host__ __device__ __forceinline__ void swap_at(T (&items)[N], int index, int other) {
#ifdef __CUDA_ARCH__
  static_assert(__is_trivially_copyable(T), "elements are copied freely");
  if (__isLocal(&items[0])) {
    T first = items[0], second = items[0];
#pragma unroll
    for (int k = 0; k < int(N); ++k)
      first = k == index ? items[k] : first, second = k == other ? items[k] : second;
#pragma unroll
    for (int k = 0; k < int(N); ++k)
      items[k] = k == index ? second : k == other ? first : items[k];
    return;
  }
#endif
  const T held = items[index];
  items[index] = items[other];
  items[other] = held;
}
#endif

#ifndef REGFIX_APPLY_AT
#define REGFIX_APPLY_AT
// Changes one element by constant indices alone, so that a local array can stay in registers.
template <class T, int N, class Change>
__host__ __device__ __forceinline__ void apply_at(T (&items)[N], int index, Change change) {
#ifdef __CUDA_ARCH__
  static_assert(__is_trivially_copyable(T), "elements are copied freely");
  if (__isLocal(&items[0])) {
#pragma unroll
    for (int k = 0; k < int(N); ++k) {
      T element = items[k];
      change(element);
      items[k] = k == index ? element : items[k];
    }
    return;
  }
#endif
  change(items[index]);
}
#endif
