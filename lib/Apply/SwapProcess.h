//===- SwapProcess.h - The process that replaces files --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A separate process replaces the files, so that a kill cannot stop it halfway.

#ifndef REGFIX_LIB_APPLY_SWAPPROCESS_H
#define REGFIX_LIB_APPLY_SWAPPROCESS_H

#include "regfix/Core/Support.h"

namespace regfix {

/// One file to replace. The swap process is forked from a program with threads
/// and may not allocate, so every string that it needs is made beforehand.
struct Swap {
  std::string Path;
  StringRef Old, New;
  /// Beside the file, so that a rename can put either in its place.
  std::string Staged, Backup;
  /// For standard error, when the original cannot go back.
  std::string BackupNotice;
};

struct SwapPlan {
  std::vector<Swap> Swaps;
  /// Sorted, so that two swap processes cannot each wait for the other.
  Strings Directories;
  /// Swap back when the parent hangs up.
  bool Temporary = false;
};

/// What the swap process says after it swapped, and again after it swapped
/// back.
struct SwapResult {
  enum Kind : uint8_t {
    Done,
    ReadOnly,
    Changed,
    Unwritable,
    NotRestored,
    Abandoned
  };
  Kind What = Done;
  size_t Index = 0;
  int Errno = 0;
};

/// Carries out \p Plan in a forked child. Once the first file is replaced, the
/// parent's death cannot stop it. Over the socket \p Parent it sends results,
/// and receives the process group to kill before it swaps back.
[[noreturn]] void runSwapProcess(const SwapPlan &Plan, int Parent);

} // namespace regfix

#endif // REGFIX_LIB_APPLY_SWAPPROCESS_H
