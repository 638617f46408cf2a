// A fix copies a block with its guard into the user's file, so each stands alone.

#ifndef REGFIX_SHAREDROWS
#define REGFIX_SHAREDROWS
// A row for each thread, to use in place of a local of type T. With 0 threads, or
// if the rows need more than MostBytes, the local itself is used.
template <class T, int Threads, int MostBytes = 49152, int Alignment = alignof(T)>
struct SharedRows {
  static_assert(__is_trivially_copyable(T), "a row is only bytes");
  // An odd number of words puts the threads of a warp into different banks.
  static constexpr size_t word = Alignment < 4 ? 4 : Alignment;
  static constexpr size_t stride = ((sizeof(T) + word - 1) / word | 1) * word;
  static constexpr bool is_used = Threads != 0 && Threads * stride <= MostBytes;
  alignas(word) char bytes[is_used ? Threads * stride : 1];
  __device__ __forceinline__ T &instead_of(T &local) {
    const int slot = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    if (is_used && slot >= Threads)
      __trap();
    return is_used ? *reinterpret_cast<T *>(bytes + slot * stride) : local;
  }
  __device__ __forceinline__ T &copy_of(T &local) {
    T &row = instead_of(local);
    if (is_used)
      memcpy(&row, &local, sizeof(T));
    return row;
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
