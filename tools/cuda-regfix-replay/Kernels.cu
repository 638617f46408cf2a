//===- Kernels.cu - Saves, compares and searches device memory ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Chunk.h"

using namespace regfix;

/// The eight bytes at \p Offset, with zeros past the chunk's end.
static __device__ uint64_t load(const Chunk &C, int From, unsigned Offset) {
  const auto *At = reinterpret_cast<const uint8_t *>(C.Address[From] + Offset);
  if (C.Address[From] % 8 == 0 && Offset + 8 <= C.Bytes)
    return *reinterpret_cast<const uint64_t *>(At);
  uint64_t Value = 0;
  for (unsigned I = 0; I < 8 && Offset + I < C.Bytes; ++I)
    Value |= uint64_t{At[I]} << 8 * I;
  return Value;
}

template <typename Function>
static __device__ void forEachOffset(const Chunk &C, Function Visit) {
  for (unsigned Offset = 8 * threadIdx.x; Offset < C.Bytes;
       Offset += 8 * Chunk::Threads)
    Visit(Offset);
}

/// It writes only what differs, so that memory which the host may be reading
/// stays untouched.
extern "C" __global__ void regfix_copy(const Chunk *All, int From, int To) {
  const Chunk C = All[blockIdx.x];
  forEachOffset(C, [&](unsigned Offset) {
    uint64_t Value = load(C, From, Offset);
    if (To == Live && load(C, To, Offset) == Value)
      return;
    auto *At = reinterpret_cast<uint8_t *>(C.Address[To] + Offset);
    if (C.Address[To] % 8 == 0 && Offset + 8 <= C.Bytes)
      *reinterpret_cast<uint64_t *>(At) = Value;
    else
      for (unsigned I = 0; I < 8 && Offset + I < C.Bytes; ++I)
        At[I] = Value >> 8 * I;
  });
}

static __device__ uint64_t hashWord(uint64_t Word) {
  Word *= 0x9e3779b97f4a7c15;
  return (Word ^ Word >> 29) * 0xbf58476d1ce4e5b9;
}

/// Small integers read as subnormal numbers, and must not pass for rounding.
template <typename Real> static __device__ bool isNormal(Real X) {
  return isfinite(X) && fabs(X) >= (sizeof(Real) == 4 ? 1.2e-38 : 2.3e-308);
}

/// The largest error of a value, relative to itself or to the chunk's typical
/// magnitude if that is larger: a difference that cancels to nearly zero has
/// no digits to compare.
template <typename Real>
static __device__ void findError(const Chunk &C, float &Largest) {
  __shared__ int Exponents, Count;
  if (threadIdx.x == 0)
    Exponents = Count = 0;
  __syncthreads();
  auto ForEachPair = [&](auto Visit) {
    forEachOffset(C, [&](unsigned Offset) {
      uint64_t Bits[] = {load(C, Expected, Offset), load(C, Live, Offset)};
      Real Values[2][8 / sizeof(Real)];
      memcpy(Values, Bits, sizeof Bits);
      for (unsigned I = 0; I < 8 / sizeof(Real); ++I)
        Visit(Values[0][I], Values[1][I]);
    });
  };
  int Sum = 0, Seen = 0;
  ForEachPair([&](Real Want, Real) {
    Sum += isNormal(Want) ? ilogb(Want) : 0;
    Seen += isNormal(Want);
  });
  atomicAdd(&Exponents, Sum);
  atomicAdd(&Count, Seen);
  __syncthreads();
  double Typical = Count == 0 ? 0 : ldexp(1.0, Exponents / Count);
  float Own = 0;
  ForEachPair([&](Real Want, Real Got) {
    if (Want == Got || (isnan(Want) && isnan(Got)))
      return;
    double Scale = fmax(Typical, double{fmax(fabs(Want), fabs(Got))});
    Own = fmaxf(Own, isfinite(Want) && isfinite(Got) &&
                             (isNormal(Want) || isNormal(Got))
                         ? fmin(fabs(double{Want} - Got) / Scale, 2.0)
                         : 2);
  });
  // Floats that are not negative are ordered as their bits are.
  atomicMax(reinterpret_cast<int *>(&Largest), __float_as_int(Own));
  __syncthreads();
}

extern "C" __global__ void __launch_bounds__(Chunk::Threads)
    regfix_compare(const Chunk *All, ChunkDifference *Results) {
  const Chunk C = All[blockIdx.x];
  __shared__ ChunkDifference Total;
  if (threadIdx.x == 0)
    Total = {0, 0, C.Bytes, 0, 0};
  __syncthreads();
  ChunkDifference Own = {0, 0, C.Bytes, 0, 0};
  forEachOffset(C, [&](unsigned Offset) {
    uint64_t Want = load(C, Expected, Offset), Got = load(C, Live, Offset);
    for (; Want != Got; Want >>= 32, Got >>= 32, Offset += 4) {
      if (uint32_t(Want) == uint32_t(Got))
        continue;
      ++Own.Words;
      Own.First = min(Own.First, Offset);
      Own.Checksum += hashWord(uint32_t(Got)) - hashWord(uint32_t(Want));
    }
  });
  if (Own.Words != 0) {
    atomicAdd(&Total.Words, Own.Words);
    atomicMin(&Total.First, Own.First);
    atomicAdd(&Total.Checksum, Own.Checksum);
  }
  __syncthreads();
  if (Total.Words != 0) {
    findError<float>(C, Total.FloatError);
    findError<double>(C, Total.DoubleError);
  }
  if (threadIdx.x == 0)
    Results[blockIdx.x] = Total;
}

/// Marks each of the sorted \p Ranges into which a word of a chunk points.
extern "C" __global__ void regfix_follow(const Chunk *All,
                                         const AddressRange *Ranges,
                                         unsigned Count, uint8_t *Reached) {
  const Chunk C = All[blockIdx.x];
  forEachOffset(C, [&](unsigned Offset) {
    uint64_t Word = load(C, Live, Offset);
    if (Word < Ranges[0].Begin || Word >= Ranges[Count - 1].End)
      return;
    unsigned Low = 0;
    for (unsigned High = Count; High - Low > 1;) {
      unsigned Middle = (Low + High) / 2;
      (Ranges[Middle].Begin <= Word ? Low : High) = Middle;
    }
    if (Word < Ranges[Low].End)
      Reached[Low] = 1;
  });
}
