//===- Chunk.h - What the library and its kernels share -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The library and its own kernels share these descriptions of memory.

#ifndef REGFIX_TOOLS_CUDA_REGFIX_REPLAY_CHUNK_H
#define REGFIX_TOOLS_CUDA_REGFIX_REPLAY_CHUNK_H

#include <cstdint>

namespace regfix {

/// The copies that a replay keeps of each piece of memory.
enum Copy : uint8_t { Live, Before, Expected, Copies };

/// A piece of memory that one block handles.
struct Chunk {
  static constexpr uint32_t MaxBytes = 256 << 10;
  static constexpr unsigned Threads = 512;

  uint64_t Address[Copies];
  uint32_t Bytes;
  /// The index of the part of an allocation that it lies in.
  uint32_t Part;
  /// Of its values, if they have a narrow format; otherwise 0.
  uint8_t ExponentBits, MantissaBits;
  /// Whatever changes here is the kernel's doing. Elsewhere, only the words
  /// that the reference has changed are ever put back.
  bool IsOwned;
};

/// How the live copy of a chunk differs from the expected one.
struct ChunkDifference {
  /// Zero if the same 4-byte words are there, in any order.
  unsigned long long Checksum;
  /// Those that differ, and those of them that the reference had not changed.
  unsigned Words, Strays;
  /// The offset of the first such word.
  unsigned First;
  /// The largest relative error, with the chunk read as each type.
  float FloatError, DoubleError;
  /// For a narrow format, the same in units of the last place.
  float Units;
};

struct AddressRange {
  uint64_t Begin, End;
};

/// What a search for pointers looks for, and where it puts what it finds.
struct PointerSearch {
  static constexpr unsigned MostStrangers = 1 << 16;

  /// Sorted: the known allocations, and all that the process has mapped.
  const AddressRange *Known, *Mapped;
  unsigned KnownCount, MappedCount;
  /// One for each that is known.
  uint8_t *Reached;
  /// A count, and the words that point to other mapped memory.
  unsigned long long *Strangers;
};

} // namespace regfix

#endif // REGFIX_TOOLS_CUDA_REGFIX_REPLAY_CHUNK_H
