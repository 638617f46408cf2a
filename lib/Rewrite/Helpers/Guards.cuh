// A fix copies a block with its guard into the user's file, so each stands alone.

#ifndef REGFIX_SHAREDROWS
#define REGFIX_SHAREDROWS
// A row of shared memory for each thread, to use in place of a local of type Type. With 0 threads, on the
// host, in a debug build, or if the rows need more than MostBytes, the local itself is used.
template <class Name, class Type, int Threads, int MostBytes = 49152, int Alignment = alignof(Type)>
struct SharedRows {
  __host__ __device__ __forceinline__ static Type &copy_of(Type &local) {
    void *row = &local;
#if defined(__CUDA_ARCH__) && !defined(__CUDACC_DEBUG__)
    // An odd number of words puts the threads of a warp into different banks.
    constexpr int word = Alignment < 4 ? 4 : Alignment;
    constexpr size_t stride = ((sizeof(Type) + word - 1) / word | 1) * word;
    constexpr bool is_used = Threads != 0 && Threads * stride <= MostBytes && __is_trivial(Type);
    if (is_used) {
      __shared__ __align__(word) char bytes[is_used ? Threads * stride : 1];
      const int slot = int((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x);
      if (slot >= Threads)
        __trap();
      // Copying a local that has no initialiser costs nothing.
      row = bytes + size_t(slot) * stride;
      memcpy(row, &local, sizeof(Type));
    }
#endif
    return *static_cast<Type *>(row);
  }
};
#endif

#ifndef REGFIX_BLOCKLIMIT
#define REGFIX_BLOCKLIMIT
// Tells a function the most threads that a block has; 0 means that it is not known.
template <int Threads>
struct BlockLimit {
};
#endif

#ifndef REGFIX_IS_SAME_NONLOCAL
#define REGFIX_IS_SAME_NONLOCAL
// Compares two addresses, unless one is that of a local, which can then stay in registers.
__host__ __device__ __forceinline__ bool is_same_nonlocal(const void *first, const void *second) {
#ifdef __CUDA_ARCH__
  if (__isLocal(first) || __isLocal(second))
    return false;
#endif
  return first == second;
}
#endif

#ifndef REGFIX_STOP_PROGRAM
#define REGFIX_STOP_PROGRAM
// Stops the kernel or, on the host, the process.
__host__ __device__ __forceinline__ void stop_program() {
#ifdef __CUDA_ARCH__
  __trap();
#else
  __builtin_trap();
#endif
}
#endif

#ifndef REGFIX_LAUNCHSHAPE
#define REGFIX_LAUNCHSHAPE
// The threads of a launch, in blocks of another shape. This is right only for a kernel that goes by each
// thread's index in the whole grid, and has no shared memory, barriers or warp functions. Threads are added
// along an axis only if the kernel ignores those from `count` on. Otherwise the old shape stays.
struct LaunchShape {
  dim3 grid, block;
  LaunchShape(dim3 old_grid, dim3 old_block, dim3 new_block, long long count_x = -1, long long count_y = -1,
              long long count_z = -1)
      : grid(blocks_along(old_grid.x, old_block.x, new_block.x, count_x, 0x7fffffff),
             blocks_along(old_grid.y, old_block.y, new_block.y, count_y, 0xffff),
             blocks_along(old_grid.z, old_block.z, new_block.z, count_z, 0xffff)),
        block(new_block) {
    if (grid.x == 0 || grid.y == 0 || grid.z == 0 || old_block.x * old_block.y * old_block.z > 1024) {
      grid = old_grid;
      block = old_block;
    }
  }
  static unsigned blocks_along(long long old_blocks, long long old_size, long long new_size,
                               long long busy_threads, long long most_blocks) {
    const long long all_threads = old_blocks * old_size, new_blocks = (all_threads + new_size - 1) / new_size;
    const bool is_same_work = all_threads % new_size == 0 || (busy_threads >= 0 && busy_threads <= all_threads);
    return is_same_work && old_blocks <= most_blocks && new_blocks <= most_blocks && new_blocks * new_size <= 0x7fffffff
               ? unsigned(new_blocks)
               : 0;
  }
};
#endif

#ifndef REGFIX_ARRAY_LENGTH
#define REGFIX_ARRAY_LENGTH
// The number of elements of an array. It does not compile for a pointer.
template <class Item, int Length>
__host__ __device__ __forceinline__ int array_length(const Item (&items)[Length]) {
  return (void)items, int(Length);
}
#endif
