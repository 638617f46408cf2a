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
       Offset += 8 * blockDim.x)
    Visit(Offset);
}

/// The copies are padded to eight bytes.
extern "C" __global__ void regfix_save(const Chunk *All, int To) {
  const Chunk C = All[blockIdx.x];
  forEachOffset(C, [&](unsigned Offset) {
    *reinterpret_cast<uint64_t *>(C.Address[To] + Offset) =
        load(C, Live, Offset);
  });
}

/// It writes only the bytes that differ, so that what others use meanwhile
/// stays untouched.
extern "C" __global__ void regfix_restore(const Chunk *All, int From) {
  const Chunk C = All[blockIdx.x];
  forEachOffset(C, [&](unsigned Offset) {
    uint64_t Value = load(C, From, Offset),
             Wrong = Value ^ load(C, Live, Offset);
    if (Wrong != 0 && !C.IsOwned) {
      uint64_t Changed = load(C, Before, Offset) ^ load(C, Expected, Offset);
      Wrong &= (uint32_t(Changed) ? 0xffffffff : 0) |
               (Changed >> 32 ? 0xffffffff00000000 : 0);
    }
    auto *At = reinterpret_cast<uint8_t *>(C.Address[Live] + Offset);
    if (Wrong != 0 && C.IsOwned && C.Address[Live] % 8 == 0 &&
        Offset + 8 <= C.Bytes)
      *reinterpret_cast<uint64_t *>(At) = Value;
    else
      for (; Wrong != 0; Wrong >>= 8, Value >>= 8, ++At)
        if (uint8_t(Wrong))
          *At = Value;
  });
}

static __device__ uint64_t hashWord(uint64_t Word) {
  Word *= 0x9e3779b97f4a7c15;
  Word = (Word ^ Word >> 29) * 0xbf58476d1ce4e5b9;
  return Word ^ Word >> 32;
}

extern "C" __global__ void regfix_hash(const Chunk *All,
                                       unsigned long long *Results) {
  const Chunk C = All[blockIdx.x];
  __shared__ unsigned long long Total;
  if (threadIdx.x == 0)
    Total = 0;
  __syncthreads();
  unsigned long long Own = 0;
  forEachOffset(C, [&](unsigned Offset) {
    Own += hashWord(load(C, Live, Offset) + Offset * 0xd1b54a32d192ed03);
  });
  atomicAdd(&Total, Own);
  __syncthreads();
  if (threadIdx.x == 0)
    Results[blockIdx.x] = Total;
}

/// The value at the low end of \p Bits, of a format with these widths.
static __device__ double decode(uint64_t Bits, int Exponent, int Mantissa) {
  uint64_t Fraction = Bits & ((1ULL << Mantissa) - 1);
  int Largest = (1 << Exponent) - 1, Power = Bits >> Mantissa & Largest;
  double Sign = Bits >> (Exponent + Mantissa) & 1 ? -1 : 1;
  // E4M3 has no infinities, and only one NaN of each sign.
  if (Power == Largest && (Exponent != 4 || Fraction == 7))
    return Fraction == 0 ? Sign * INFINITY : NAN;
  return Sign * ldexp(double(Fraction | uint64_t{Power != 0} << Mantissa),
                      (Power == 0 ? 1 : Power) - Largest / 2 - Mantissa);
}

static __device__ void raiseTo(float &Largest, float Value) {
  // Floats that are not negative are ordered as their bits are.
  atomicMax(reinterpret_cast<int *>(&Largest), __float_as_int(Value));
}

/// The largest error of a value, relative to itself or to the chunk's typical
/// magnitude if that is larger: a difference that cancels to nearly zero has
/// no digits to compare. \p Units is for a format that is known.
static __device__ __noinline__ void findError(const Chunk &C, int Exponent,
                                              int Mantissa, float &Relative,
                                              float *Units) {
  constexpr float NotReal = 2, ManyUnits = 1e6;
  __shared__ int Exponents, Count;
  if (threadIdx.x == 0)
    Exponents = Count = 0;
  __syncthreads();
  auto ForEachPair = [&](auto Visit) {
    forEachOffset(C, [&](unsigned Offset) {
      uint64_t Want = load(C, Expected, Offset), Got = load(C, Live, Offset);
      for (int Bit = 0; Bit < 64; Bit += 1 + Exponent + Mantissa)
        Visit(decode(Want >> Bit, Exponent, Mantissa),
              decode(Got >> Bit, Exponent, Mantissa));
    });
  };
  double Smallest = decode(1ULL << Mantissa, Exponent, Mantissa);
  auto IsNormal = [&](double X) { return isfinite(X) && fabs(X) >= Smallest; };
  int Sum = 0, Seen = 0;
  ForEachPair([&](double Want, double) {
    Sum += IsNormal(Want) ? ilogb(Want) : 0;
    Seen += IsNormal(Want);
  });
  atomicAdd(&Exponents, Sum);
  atomicAdd(&Count, Seen);
  __syncthreads();
  // Rounded down, so that it is no larger than the values are.
  double Typical =
      Count == 0 ? Smallest : ldexp(1.0, floor(double(Exponents) / Count));
  float Own = 0, OwnUnits = 0;
  ForEachPair([&](double Want, double Got) {
    if (Want == Got || (isnan(Want) && isnan(Got)))
      return;
    // Small integers read as subnormal numbers, and must not pass for rounding.
    bool IsReal = isfinite(Want) && isfinite(Got) &&
                  (Units || IsNormal(Want) || IsNormal(Got));
    double Scale = fmax(Typical, fmax(fabs(Want), fabs(Got)));
    Own = fmaxf(Own, IsReal ? fmin(fabs(Want - Got) / Scale, 2.0) : NotReal);
    OwnUnits = fmaxf(OwnUnits,
                     IsReal ? ldexp(fabs(Want - Got), Mantissa - ilogb(Scale))
                            : ManyUnits);
  });
  raiseTo(Relative, Own);
  if (Units)
    raiseTo(*Units, OwnUnits);
  __syncthreads();
}

extern "C" __global__ void __launch_bounds__(Chunk::Threads)
    regfix_compare(const Chunk *All, ChunkDifference *Results, int WithErrors) {
  const Chunk C = All[blockIdx.x];
  __shared__ ChunkDifference Total;
  ChunkDifference Own = {0, 0, 0, C.Bytes, 0, 0, 0};
  if (threadIdx.x == 0)
    Total = Own;
  __syncthreads();
  forEachOffset(C, [&](unsigned Offset) {
    uint64_t Want = load(C, Expected, Offset), Got = load(C, Live, Offset);
    for (uint64_t Old = Want == Got ? 0 : load(C, Before, Offset); Want != Got;
         Want >>= 32, Got >>= 32, Old >>= 32, Offset += 4) {
      if (uint32_t(Want) == uint32_t(Got))
        continue;
      ++Own.Words;
      Own.Strays += uint32_t(Want) == uint32_t(Old);
      Own.First = min(Own.First, Offset);
      Own.Checksum += hashWord(uint32_t(Got)) - hashWord(uint32_t(Want));
    }
  });
  if (Own.Words != 0) {
    atomicAdd(&Total.Words, Own.Words);
    atomicAdd(&Total.Strays, Own.Strays);
    atomicMin(&Total.First, Own.First);
    atomicAdd(&Total.Checksum, Own.Checksum);
  }
  __syncthreads();
  if (WithErrors && Total.Words != 0 && C.ExponentBits != 0) {
    findError(C, C.ExponentBits, C.MantissaBits, Total.FloatError,
              &Total.Units);
  } else if (WithErrors && Total.Words != 0) {
    findError(C, 8, 23, Total.FloatError, nullptr);
    findError(C, 11, 52, Total.DoubleError, nullptr);
  }
  if (threadIdx.x == 0)
    Results[blockIdx.x] = Total;
}

/// The index of the range that holds \p Word, or \p Count.
static __device__ unsigned findRange(const AddressRange *Ranges, unsigned Count,
                                     uint64_t Word) {
  if (Count == 0 || Word < Ranges[0].Begin || Word >= Ranges[Count - 1].End)
    return Count;
  unsigned Low = 0;
  for (unsigned High = Count; High - Low > 1;) {
    unsigned Middle = (Low + High) / 2;
    (Ranges[Middle].Begin <= Word ? Low : High) = Middle;
  }
  return Word < Ranges[Low].End ? Low : Count;
}

extern "C" __global__ void regfix_follow(const Chunk *All, PointerSearch S) {
  const Chunk C = All[blockIdx.x];
  forEachOffset(C, [&](unsigned Offset) {
    uint64_t Word = load(C, Live, Offset);
    if (unsigned Index = findRange(S.Known, S.KnownCount, Word);
        Index != S.KnownCount)
      S.Reached[Index] = 1;
    else if (findRange(S.Mapped, S.MappedCount, Word) != S.MappedCount)
      if (uint64_t Next = atomicAdd(S.Strangers, 1ULL);
          Next < PointerSearch::MostStrangers)
        S.Strangers[1 + Next] = Word;
  });
}
