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
