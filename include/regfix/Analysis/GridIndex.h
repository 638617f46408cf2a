//===- GridIndex.h - Kernels that ignore their blocks ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This analysis tells whether a kernel's threads go by nothing but their index
// in the whole grid, so that any split of the grid into blocks gives one
// result.

#ifndef REGFIX_ANALYSIS_GRIDINDEX_H
#define REGFIX_ANALYSIS_GRIDINDEX_H

#include "regfix/Analysis/Program.h"

namespace regfix {

/// What a kernel does with one of x, y and z.
struct GridAxis {
  bool UsesIndex = false;
  /// If not null, threads do nothing whose index is at least this plus
  /// \c Excess, and the others do not know how many there are.
  const Expr *IdleFrom = nullptr;
  unsigned Excess = 0;
};

/// Nothing if \p Kernel may depend on the shape of its blocks.
std::optional<std::array<GridAxis, 3>> gridAxesOf(const FunctionDecl *Kernel,
                                                  const Program &P);

/// The one value of the local integer that \p E names, in every build; else \p
/// E. Parentheses and casts that keep an index's value are looked through.
const Expr *indexValueOf(const Expr *E, const Program &P);

} // namespace regfix

#endif // REGFIX_ANALYSIS_GRIDINDEX_H
