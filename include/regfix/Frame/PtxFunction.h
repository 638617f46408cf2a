//===- PtxFunction.h - Functions and stack slots in PTX -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These hold what we read of a function in PTX, nvcc's intermediate code.

#ifndef REGFIX_FRAME_PTXFUNCTION_H
#define REGFIX_FRAME_PTXFUNCTION_H

#include "regfix/Core/Location.h"
#include <map>

namespace regfix {

/// A place in the source, then the calls that it was inlined into.
using InlineStack = std::vector<Location>;

/// An instruction that touches a slot, or hands its address on.
struct PtxAccess {
  unsigned Line = 0;
  /// The address is computed at run time.
  bool Dynamic = false;
  /// The address goes to a callee or into memory.
  bool Escapes = false;
};

/// An object in a function's __local_depot. Objects that are never alive
/// together may be one slot.
struct PtxSlot {
  unsigned Offset = 0;
  /// Up to the next slot, so with padding.
  unsigned Bytes = 0;
  std::vector<PtxAccess> Accesses;
  /// The lines that compare its address with that of something else.
  std::vector<unsigned> Comparisons;
  bool HoldsPrintfArguments = false;
  bool HoldsTrigScratch = false;
  bool IsRead = false;
};

struct PtxCall {
  /// Empty for a call through a pointer.
  std::string Callee;
  unsigned Line = 0;
};

/// Lines here are lines of the PTX text.
struct PtxFunction {
  std::string Symbol;
  bool IsKernel = false;
  unsigned FirstLine = 0, LastLine = 0;
  unsigned DepotBytes = 0;
  std::vector<PtxSlot> Slots;
  std::vector<PtxCall> Calls;
  /// The first and last line of each loop.
  std::vector<std::pair<unsigned, unsigned>> Loops;
  /// The same for the code that can only end in a trap or a failed assertion.
  std::vector<std::pair<unsigned, unsigned>> ErrorPaths;
  /// Where the slow path of sinf and its kin reads its table.
  std::vector<unsigned> TrigLines;
  unsigned Loads = 0, ReadOnlyLoads = 0, Stores = 0;
  unsigned LocalLoads = 0, LocalStores = 0;
  /// The lines of all of these.
  std::vector<unsigned> MemoryLines;
  unsigned MaxThreads = 0, MinBlocks = 0, MaxRegisters = 0;
  /// What each .loc says, by its line.
  std::map<unsigned, InlineStack> Sources;

  bool inLoop(unsigned Line) const;
  bool onErrorPath(unsigned Line) const;
  /// Empty where the compiler kept no source line.
  InlineStack sourceOf(unsigned Line) const;
};

} // namespace regfix

#endif // REGFIX_FRAME_PTXFUNCTION_H
