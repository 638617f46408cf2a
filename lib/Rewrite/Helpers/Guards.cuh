// A fix copies a block with its guard into the user's file, so each stands alone.

#ifndef REGFIX_SHAREDROWS
#define REGFIX_SHAREDROWS
// A row of shared memory for each thread, to use in place of a local of type Type. With 0 threads, in a
// debug build, or if the rows need more than MostBytes, the local itself is used.
template <class Name, class Type, int Threads, int MostBytes = 49152, int Alignment = alignof(Type)>
struct SharedRows {
  // An odd number of words puts the threads of a warp into different banks.
  static constexpr size_t word = Alignment < 4 ? 4 : Alignment;
  static constexpr size_t stride = ((sizeof(Type) + word - 1) / word | 1) * word;
#ifdef __CUDACC_DEBUG__
  static constexpr bool is_used = false;
#else
  static constexpr bool is_used = Threads != 0 && Threads * stride <= MostBytes && __is_trivial(Type);
#endif
  template <bool> struct Use {};
  static __device__ __forceinline__ Type &choose(Type &local, Use<false>) { return local; }
  static __device__ __forceinline__ Type &choose(Type &, Use<true>) {
    __shared__ __align__(word) char bytes[Threads * stride];
    const unsigned slot = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    if (slot >= Threads)
      __trap();
    return *reinterpret_cast<Type *>(bytes + slot * stride);
  }
  // Copying a local that has no initialiser costs nothing.
  static __device__ __forceinline__ Type &copy_of(Type &local) {
    Type &row = choose(local, Use<is_used>());
    if (is_used)
      memcpy(static_cast<void *>(&row), &local, sizeof(Type));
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
