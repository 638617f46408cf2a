//===- PtxText.h - PTX as functions and variables -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This hashes the PTX of each kernel, and moves functions between PTX files.

#ifndef REGFIX_FRAME_PTXTEXT_H
#define REGFIX_FRAME_PTXTEXT_H

#include "regfix/Core/Serialize.h"
#include "regfix/Protocol/Access.h"

namespace regfix {

/// What a kernel does, with all that it calls.
struct KernelCode {
  struct Variable {
    std::string Symbol;
    /// The hash of its type and initialiser.
    std::string Declared;
  };

  std::string Symbol;
  /// The same whatever else the file holds, and on whichever lines.
  std::string Digest;
  /// Those in global and constant memory that the source declares.
  std::vector<Variable> Variables;
  /// What it does that saving and restoring memory cannot undo or repeat.
  std::string Obstacle;
  bool Prints = false, HasFloats = false, HasDoubles = false;
  /// It has atomics or volatile accesses, or reads a clock.
  bool DependsOnOrder = false;
  /// It has accesses or fences by which a host thread may follow its progress.
  bool MaySignal = false;
  std::vector<MemoryAccess> Accesses;
};

/// The kernels of the first of \p Linked, which may call into the others.
std::vector<KernelCode> describeKernels(ArrayRef<StringRef> Linked);

/// The functions and variables that \p Linked declare and do not define.
std::set<std::string> undefinedSymbols(ArrayRef<StringRef> Linked);

/// \p Into, with the bodies that \p From has for those functions and kernels
/// for which \p Wanted holds, and with whatever else those bodies need.
std::string spliceFunctions(StringRef Into, StringRef From,
                            llvm::function_ref<bool(StringRef)> Wanted);

} // namespace regfix

#endif // REGFIX_FRAME_PTXTEXT_H
