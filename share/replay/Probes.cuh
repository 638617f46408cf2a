// What the probes of --isolate call. It is included ahead of the user's file,
// so it is C++11, includes nothing, and prefixes each global name. On the host
// every probe leaves the code as it was.
#pragma once

#ifdef __CUDACC__

// One row for each probe's number modulo 16, of which the first report stays:
// the number, the thread, the block, the index or address, the extent or
// alignment, whether a value follows, and that value.
__device__ unsigned long long regfix_report[16][8];

#define REGFIX_INLINE __host__ __device__ __forceinline__

namespace regfix_probes {

typedef unsigned long long Word;

// Returns the row if this is its first report.
static __device__ __noinline__ Word *report(unsigned Number, Word Seen,
                                            Word Allowed) {
  Word *Row = regfix_report[Number % 16];
  if (*static_cast<volatile Word *>(Row) != 0 || atomicCAS(Row, 0, Number) != 0)
    return nullptr;
  Row[1] = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
  Row[2] = blockIdx.x + Word(gridDim.x) * (blockIdx.y + gridDim.y * blockIdx.z);
  Row[3] = Seen;
  Row[4] = Allowed;
  return Row;
}

static __device__ __noinline__ void reportIndex(unsigned Number, bool Reads,
                                                const volatile void *First,
                                                long long Index,
                                                long long Count, int Bytes) {
  Word *Row = report(Number, Index, Count);
  long long Reach = 64 / Bytes;
  if (!Row || !Reads || Bytes > 8 || Index < -Reach || Index >= Count + Reach)
    return;
  // Hides the array from the optimiser, which knows that this is outside it.
  Word Address = reinterpret_cast<Word>(First);
  asm volatile("" : "+l"(Address));
  const volatile unsigned char *From =
      reinterpret_cast<const volatile unsigned char *>(Address) + Index * Bytes;
  // Past the end of a block's shared memory, the read itself would fault.
  unsigned Shared;
  asm("mov.u32 %0, %%total_smem_size;" : "=r"(Shared));
  if (__isShared(const_cast<const void *>(First)) &&
      (Index < 0 || __cvta_generic_to_shared(const_cast<const void *>(First)) +
                            (Index + 1) * Bytes > Shared))
    return;
  Word Value = 0;
  for (int I = 0; I < Bytes; ++I)
    Value |= Word(From[I]) << (8 * I);
  Row[6] = Value;
  Row[5] = 1;
}

template <class T> struct ElementOf {
  typedef T Type;
};
template <class T, decltype(sizeof 0) N>
struct ElementOf<T[N]> : ElementOf<T> {};

// Adds up the subscripts of all dimensions, and checks the sum: an index may
// run on into the next row.
template <class T> struct Subscripts {
  unsigned Number;
  bool Reads;
  T *First;
  long long Count, Offset;

  REGFIX_INLINE T &operator[](long long Index) const {
    Index += Offset;
#ifdef __CUDA_ARCH__
    if (Word(Index) >= Word(Count)) {
      reportIndex(Number, Reads, First, Index, Count, sizeof(T));
      Index = Index < 0 ? 0 : Count - 1;
    }
#endif
    return First[Index];
  }
};

template <class T, decltype(sizeof 0) N> struct Subscripts<T[N]> {
  unsigned Number;
  bool Reads;
  T (*First)[N];
  long long Count, Offset;

  REGFIX_INLINE Subscripts<T> operator[](long long Index) const {
    const long long Length = N;
    return {Number, Reads, *First, Count * Length, (Offset + Index) * Length};
  }
};

template <bool> struct If {};

template <class T> struct Pattern {
  static REGFIX_INLINE T of(int Choice) {
    return static_cast<T>(Choice < 2 ? Choice : __is_enum(T) ? 1 : 0x40404041);
  }
};
template <> struct Pattern<float> {
  static REGFIX_INLINE float of(int Choice) {
    return Choice < 2 ? 1e3f * Choice : 1e9f;
  }
};
template <> struct Pattern<double> {
  static REGFIX_INLINE double of(int Choice) { return Pattern<float>::of(Choice); }
};

struct AnyNumber {
  int Choice;
  template <class T> REGFIX_INLINE operator T() const {
    return Pattern<T>::of(Choice);
  }
};

template <class T> REGFIX_INLINE void fillOne(T *To, int Choice, If<false>) {
  *To = Pattern<T>::of(Choice);
}
template <class T> REGFIX_INLINE void fillOne(T **, int, If<false>) {}
template <class T, class C>
REGFIX_INLINE void fillOne(T C::**, int, If<false>) {}
// In a template the class may have a constructor, whose work must stay.
template <class T> REGFIX_INLINE void fillOne(T *To, int, If<true>) {
  if (__is_trivially_constructible(T) && !__is_empty(T))
    memset(static_cast<void *>(To), 0, sizeof(T));
}

template <class T>
REGFIX_INLINE T *withoutQualifiers(const volatile T *Pointer) {
  return const_cast<T *>(Pointer);
}

template <class T>
REGFIX_INLINE typename ElementOf<T>::Type *firstElement(T &Object) {
  return reinterpret_cast<typename ElementOf<T>::Type *>(
      &const_cast<char &>(reinterpret_cast<const volatile char &>(Object)));
}

} // namespace regfix_probes

// Fills a local with zeros for choice 0, its numbers with 1 or 1e3 for choice 1,
// and with about 1e9, cut to their size, for choice 2.
template <class T> REGFIX_INLINE void regfix_fill(T &Object, int Choice) {
#ifdef __CUDA_ARCH__
  using namespace regfix_probes;
  typedef typename ElementOf<T>::Type Element;
  for (unsigned I = 0; I != sizeof(T) / sizeof(Element); ++I)
    regfix_probes::fillOne(
        regfix_probes::withoutQualifiers(regfix_probes::firstElement(Object)) +
            I,
        Choice, If<(__is_class(Element) || __is_union(Element))>());
#endif
}

// Starts each element with Bytes, if it is a class of that size.
template <class T, unsigned N>
REGFIX_INLINE void regfix_fill_members(T &Object, unsigned Size,
                                       const char (&Bytes)[N]) {
#ifdef __CUDA_ARCH__
  typedef typename regfix_probes::ElementOf<T>::Type Element;
  if (sizeof(Element) != Size || !__is_trivially_constructible(Element) ||
      !(__is_class(Element) || __is_union(Element)))
    return;
  for (unsigned I = 0; I != sizeof(T) / sizeof(Element); ++I)
    memcpy((void *)(regfix_probes::firstElement(Object) + I), Bytes,
           N - 1 < sizeof(Element) ? N - 1 : sizeof(Element));
#endif
}

// Puts Bytes at Offset of each element, if that has the size that Clang saw.
template <class T, unsigned N>
REGFIX_INLINE void regfix_fill_part(T &Object, unsigned Size, unsigned Offset,
                                    const char (&Bytes)[N]) {
#ifdef __CUDA_ARCH__
  typedef typename regfix_probes::ElementOf<T>::Type Element;
  if (sizeof(Element) == Size)
    for (unsigned I = 0; I != sizeof(T) / sizeof(Element); ++I)
      memcpy((char *)(regfix_probes::firstElement(Object) + I) + Offset, Bytes,
             N - 1);
#endif
}

REGFIX_INLINE regfix_probes::AnyNumber regfix_pattern(int Choice) {
  return {Choice};
}

// Each stands for its last argument, and checks the subscripts that follow.
template <class T>
REGFIX_INLINE regfix_probes::Subscripts<T>
regfix_elements(unsigned Number, bool Reads, long long Count, T *First) {
  return {Number, Reads, First, Count, 0};
}

template <class T, decltype(sizeof 0) N>
REGFIX_INLINE regfix_probes::Subscripts<T>
regfix_array(unsigned Number, bool Reads, T (&Array)[N]) {
  return {Number, Reads, Array, static_cast<long long>(N), 0};
}

template <class Array>
REGFIX_INLINE auto regfix_std_array(unsigned Number, bool Reads, Array &&Of)
    -> decltype(regfix_elements(0, false, 0, &Of[0])) {
  return regfix_elements(Number, Reads, sizeof(Of) / sizeof(Of[0]), &Of[0]);
}

// Stands for Element, which has to lie in Owner.
template <class Object, class T>
REGFIX_INLINE T &regfix_within(unsigned Number, bool Reads, Object &Owner,
                               T &Element) {
  const long long Size = sizeof(T), Bytes = sizeof(Object);
  const volatile char *Start = &reinterpret_cast<const volatile char &>(Owner);
  long long Offset = &reinterpret_cast<const volatile char &>(Element) - Start;
  long long Skipped = (Offset % Size + Size) % Size;
  if (Bytes - Skipped < Size)
    return Element;
  return regfix_elements(Number, Reads, (Bytes - Skipped) / Size,
                         (T *)(Start + Skipped))[(Offset - Skipped) / Size];
}

template <class T>
REGFIX_INLINE T *regfix_aligned(unsigned Number, T *Pointer) {
#ifdef __CUDA_ARCH__
  regfix_probes::Word Address = reinterpret_cast<regfix_probes::Word>(Pointer);
  if (unsigned Excess = Address % alignof(T)) {
    regfix_probes::report(Number, Address, alignof(T));
    return (T *)((const volatile char *)Pointer - Excess);
  }
#endif
  return Pointer;
}

// It waits for the active lanes alone, so that it cannot hang in a branch.
REGFIX_INLINE void regfix_sync() {
#ifdef __CUDA_ARCH__
  __syncwarp(__activemask());
#endif
}

template <class T> REGFIX_INLINE T regfix_then_sync(T Value) {
  regfix_sync();
  return Value;
}

#undef REGFIX_INLINE

#endif // __CUDACC__
