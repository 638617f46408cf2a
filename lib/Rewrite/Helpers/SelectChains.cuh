// A fix copies a block with its guard into the user's file, so each stands alone.
// InsertedHelpers.cpp derives those for std::array, pointers and fast kernels.
// Only a conditional expression works: nvcc turns `if (k == i) a[k] = v` back
// into `a[i] = v`, as it does a comparison with a cast in it. It may do the same
// to a read under the test, so each element is read first.
// A chain touches every element, so memory that other threads
// can reach gets the plain subscript; nvcc resolves __isLocal() when it inlines.

#ifndef REGFIX_SELECT_AT
#define REGFIX_SELECT_AT
// Reads one element by constant indices alone, so that a local array can stay in registers.
template <class Item, int Length, class Index>
__host__ __device__ __forceinline__ Item select_at(const Item (&items)[Length], Index index) {
#ifdef __CUDA_ARCH__
  if (__is_trivially_copyable(Item) && __isLocal((const void *)&items[0])) {
    const int at = int(index);
    Item element = items[0];
#pragma unroll
    for (int k = 0; k < int(Length); ++k) {
      const Item item = items[k];
      element = k == at ? item : element;
    }
    return element;
  }
#endif
  return items[index];
}
#endif

#ifndef REGFIX_SELECT_AT_2D
#define REGFIX_SELECT_AT_2D
// Reads one element by constant indices alone, so that a local array can stay in registers.
template <class Item, int Length, int Width, class Row, class Column>
__host__ __device__ __forceinline__ Item select_at(const Item (&items)[Length][Width], Row row, Column column) {
#ifdef __CUDA_ARCH__
  if (__is_trivially_copyable(Item) && __isLocal((const void *)&items[0])) {
    const int at_row = int(row), at_column = int(column);
    Item element = items[0][0];
#pragma unroll
    for (int r = 0; r < Length; ++r)
#pragma unroll
      for (int c = 0; c < Width; ++c) {
        const Item item = items[r][c];
        element = r == at_row && c == at_column ? item : element;
      }
    return element;
  }
#endif
  return items[row][column];
}
#endif

#ifndef REGFIX_STORE_AT
#define REGFIX_STORE_AT
// Sets one element by constant indices alone, so that a local array can stay in registers.
template <class Item, int Length, class Index, class Value>
__host__ __device__ __forceinline__ void store_at(Item (&items)[Length], Index index, Value value) {
#ifdef __CUDA_ARCH__
  if (__is_trivially_copyable(Item) && __isLocal((const void *)&items[0])) {
    const int at = int(index);
    const Item element = static_cast<Item>(value);
#pragma unroll
    for (int k = 0; k < int(Length); ++k)
      items[k] = k == at ? element : items[k];
    return;
  }
#endif
  items[index] = static_cast<Item>(value);
}
#endif

#ifndef REGFIX_STORE_AT_2D
#define REGFIX_STORE_AT_2D
// Sets one element by constant indices alone, so that a local array can stay in registers.
template <class Item, int Length, int Width, class Row, class Column, class Value>
__host__ __device__ __forceinline__ void store_at(Item (&items)[Length][Width], Row row, Column column, Value value) {
#ifdef __CUDA_ARCH__
  if (__is_trivially_copyable(Item) && __isLocal((const void *)&items[0])) {
    const int at_row = int(row), at_column = int(column);
    const Item element = static_cast<Item>(value);
#pragma unroll
    for (int r = 0; r < Length; ++r)
#pragma unroll
      for (int c = 0; c < Width; ++c)
        items[r][c] = r == at_row && c == at_column ? element : items[r][c];
    return;
  }
#endif
  items[row][column] = static_cast<Item>(value);
}
#endif

#ifndef REGFIX_UPDATE_AT
#define REGFIX_UPDATE_AT
// Changes one element by constant indices alone, so that a local array can stay in registers.
template <class Item, int Length, class Index, class Change>
__host__ __device__ __forceinline__ void update_at(Item (&items)[Length], Index index, Change change) {
#ifdef __CUDA_ARCH__
  if (__is_trivially_copyable(Item) && __isLocal((const void *)&items[0])) {
    const int at = int(index);
    Item element = items[0];
#pragma unroll
    for (int k = 0; k < int(Length); ++k) {
      const Item item = items[k];
      element = k == at ? item : element;
    }
    change(element);
#pragma unroll
    for (int k = 0; k < int(Length); ++k)
      items[k] = k == at ? element : items[k];
    return;
  }
#endif
  change(items[index]);
}
#endif

#ifndef REGFIX_UPDATE_AT_2D
#define REGFIX_UPDATE_AT_2D
// Changes one element by constant indices alone, so that a local array can stay in registers.
template <class Item, int Length, int Width, class Row, class Column, class Change>
__host__ __device__ __forceinline__ void update_at(Item (&items)[Length][Width], Row row, Column column, Change change) {
#ifdef __CUDA_ARCH__
  if (__is_trivially_copyable(Item) && __isLocal((const void *)&items[0])) {
    const int at_row = int(row), at_column = int(column);
    Item element = items[0][0];
#pragma unroll
    for (int r = 0; r < Length; ++r)
#pragma unroll
      for (int c = 0; c < Width; ++c) {
        const Item item = items[r][c];
        element = r == at_row && c == at_column ? item : element;
      }
    change(element);
#pragma unroll
    for (int r = 0; r < Length; ++r)
#pragma unroll
      for (int c = 0; c < Width; ++c)
        items[r][c] = r == at_row && c == at_column ? element : items[r][c];
    return;
  }
#endif
  change(items[row][column]);
}
#endif

#ifndef REGFIX_SWAP_AT
#define REGFIX_SWAP_AT
// Swaps two elements by constant indices alone, so that a local array can stay in registers.
template <class Item, int Length, class Index, class Other>
__host__ __device__ __forceinline__ void swap_at(Item (&items)[Length], Index index, Other other) {
#ifdef __CUDA_ARCH__
  if (__is_trivially_copyable(Item) && __isLocal((const void *)&items[0])) {
    const int at = int(index), other_at = int(other);
    Item first = items[0], second = items[0];
#pragma unroll
    for (int k = 0; k < int(Length); ++k) {
      const Item item = items[k];
      first = k == at ? item : first;
      second = k == other_at ? item : second;
    }
#pragma unroll
    for (int k = 0; k < int(Length); ++k)
      items[k] = k == at ? second : k == other_at ? first : items[k];
    return;
  }
#endif
  const Item held = items[index];
  items[index] = items[other];
  items[other] = held;
}
#endif

#ifndef REGFIX_APPLY_AT
#define REGFIX_APPLY_AT
// Changes one element by constant indices alone, so that a local array can stay in registers.
template <class Item, int Length, class Index, class Change>
__host__ __device__ __forceinline__ void apply_at(Item (&items)[Length], Index index, Change change) {
#ifdef __CUDA_ARCH__
  if (!__is_class(Item) && __isLocal((const void *)&items[0])) {
    const int at = int(index);
#pragma unroll
    for (int k = 0; k < int(Length); ++k) {
      Item element = items[k];
      change(element);
      items[k] = k == at ? element : items[k];
    }
    return;
  }
#endif
  change(items[index]);
}
#endif
