// As SelectChains.cuh, for arrays of bytes.

#ifndef REGFIX_SELECT_BYTE
#define REGFIX_SELECT_BYTE
// Reads one element by constant indices alone, so that a local array can stay in registers.
template <class Item, int Length, class Index>
__host__ __device__ __forceinline__ Item select_byte(const Item (&items)[Length], Index index) {
#ifdef __CUDA_ARCH__
  static_assert(sizeof(Item) == 1, "elements are packed as bytes");
  if (__isLocal((const void *)&items[0])) {
    const int at = int(index);
    unsigned long long word = 0;
    const int shift = at % 8 * 8;
#pragma unroll
    for (int k = 0; k < int(Length); ++k)
      word |= Length <= 8 || k / 8 == at / 8 ? (items[k] & 255ull) << k % 8 * 8 : 0;
    return Item(word >> shift & 255);
  }
#endif
  return items[index];
}
#endif

#ifndef REGFIX_STORE_BYTE
#define REGFIX_STORE_BYTE
// Sets one element by constant indices alone, so that a local array can stay in registers.
template <class Item, int Length, class Index, class Value>
__host__ __device__ __forceinline__ void store_byte(Item (&items)[Length], Index index, Value value) {
#ifdef __CUDA_ARCH__
  static_assert(sizeof(Item) == 1, "elements are packed as bytes");
  if (__isLocal((const void *)&items[0])) {
    const int at = int(index);
    unsigned long long word = 0;
    const int shift = at % 8 * 8;
#pragma unroll
    for (int k = 0; k < int(Length); ++k)
      word |= Length <= 8 || k / 8 == at / 8 ? (items[k] & 255ull) << k % 8 * 8 : 0;
    const Item element = static_cast<Item>(value);
    word = (word & ~(255ull << shift)) | (element & 255ull) << shift;
#pragma unroll
    for (int k = 0; k < int(Length); ++k)
      items[k] = Length <= 8 || k / 8 == at / 8 ? Item(word >> k % 8 * 8 & 255) : items[k];
    return;
  }
#endif
  items[index] = static_cast<Item>(value);
}
#endif

#ifndef REGFIX_UPDATE_BYTE
#define REGFIX_UPDATE_BYTE
// Changes one element by constant indices alone, so that a local array can stay in registers.
template <class Item, int Length, class Index, class Change>
__host__ __device__ __forceinline__ void update_byte(Item (&items)[Length], Index index, Change change) {
#ifdef __CUDA_ARCH__
  static_assert(sizeof(Item) == 1, "elements are packed as bytes");
  if (__isLocal((const void *)&items[0])) {
    const int at = int(index);
    unsigned long long word = 0;
    const int shift = at % 8 * 8;
#pragma unroll
    for (int k = 0; k < int(Length); ++k)
      word |= Length <= 8 || k / 8 == at / 8 ? (items[k] & 255ull) << k % 8 * 8 : 0;
    Item element = Item(word >> shift & 255);
    change(element);
    word = (word & ~(255ull << shift)) | (element & 255ull) << shift;
#pragma unroll
    for (int k = 0; k < int(Length); ++k)
      items[k] = Length <= 8 || k / 8 == at / 8 ? Item(word >> k % 8 * 8 & 255) : items[k];
    return;
  }
#endif
  change(items[index]);
}
#endif
