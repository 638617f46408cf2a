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
  uint32_t Region;
};

/// How the live copy of a chunk differs from the expected one.
struct ChunkDifference {
  /// Zero if the same 4-byte words are there, in any order.
  unsigned long long Checksum;
  unsigned Words;
  /// The offset of the first such word.
  unsigned First;
  /// The largest relative error, with the chunk read as each type.
  float FloatError, DoubleError;
};

struct AddressRange {
  uint64_t Begin, End;
};

} // namespace regfix

#endif // REGFIX_TOOLS_CUDA_REGFIX_REPLAY_CHUNK_H
