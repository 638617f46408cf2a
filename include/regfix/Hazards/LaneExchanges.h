//===- LaneExchanges.h - Shared memory used without a barrier -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This heuristic finds data races on shared memory between the lanes of a warp.

#ifndef REGFIX_HAZARDS_LANEEXCHANGES_H
#define REGFIX_HAZARDS_LANEEXCHANGES_H

#include "regfix/Analysis/Uses.h"

namespace regfix {

/// Two accesses to one shared variable, one of them a write, which different
/// lanes of a warp may make to one element with no barrier in between.
struct LaneExchange {
  const FunctionDecl *In = nullptr;
  const VarDecl *Shared = nullptr;
  Uses::Access First, Second;
  /// The indices show that the second reads what another lane wrote in the
  /// first, and neither is volatile.
  bool IsEvident = false;
};

/// A call stands for the accesses that its callee makes through the arguments.
/// Of the many pairs with the same second access, it keeps one of each kind.
std::vector<LaneExchange> laneExchanges(const Program &P);

/// Whether all lanes of a warp that have not returned reach \p S together.
bool isReachedByWholeWarp(const Stmt *S, const FunctionDecl *In,
                          const Program &P);

} // namespace regfix

#endif // REGFIX_HAZARDS_LANEEXCHANGES_H
