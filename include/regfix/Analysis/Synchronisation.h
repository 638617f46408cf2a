//===- Synchronisation.h - How a kernel's threads meet --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_ANALYSIS_SYNCHRONISATION_H
#define REGFIX_ANALYSIS_SYNCHRONISATION_H

#include "regfix/Analysis/Program.h"

namespace regfix {

enum class Synchronisation : uint8_t {
  /// No thread can see in what order another accesses memory.
  None,
  /// Threads of one block wait for each other.
  Barriers,
  /// Fences, volatile accesses, or code that is not understood: other kernels
  /// and the host may take part too.
  Unknown,
};

Synchronisation synchronisationOf(const FunctionDecl *Kernel, const Program &P);

} // namespace regfix

#endif // REGFIX_ANALYSIS_SYNCHRONISATION_H
