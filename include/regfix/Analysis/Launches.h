//===- Launches.h - The blocks that a kernel runs in ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_ANALYSIS_LAUNCHES_H
#define REGFIX_ANALYSIS_LAUNCHES_H

#include "regfix/Analysis/Program.h"

namespace regfix {

/// What holds for every block of a kernel.
struct Blocks {
  /// At most.
  unsigned Threads = 0;
  /// blockDim.y and blockDim.z are 1.
  bool Linear = false;
  /// The expression that gives the size, if one does for all launches.
  const Expr *Spelled = nullptr;
  /// The functions of which this assumes all callers to be known.
  FunctionSet ClosedFunctions;
};

/// From __launch_bounds__ or from every launch; fails with the reason.
Expected<Blocks> blocksOf(const FunctionDecl *Kernel, const Program &P);

/// The most dynamic shared memory that a launch asks for, if that is known.
std::optional<unsigned> dynamicSharedBytes(const FunctionDecl *Kernel,
                                           const Program &P);

/// The size of all __shared__ variables that \p Kernel can reach.
unsigned staticSharedBytes(const FunctionDecl *Kernel, const Program &P);

} // namespace regfix

#endif // REGFIX_ANALYSIS_LAUNCHES_H
