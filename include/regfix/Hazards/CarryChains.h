//===- CarryChains.h - The carry flag between asm statements --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_HAZARDS_CARRYCHAINS_H
#define REGFIX_HAZARDS_CARRYCHAINS_H

#include "regfix/Analysis/Program.h"

namespace regfix {

/// Statements of one function, each of which leaves the carry flag to the next.
struct CarryChain {
  std::vector<const GCCAsmStmt *> Links;
  /// The first takes the flag from another function, or the last may leave it
  /// to one.
  bool IsOpen = false;

  /// The link to blame if the compiler may drop or move one; else null.
  const GCCAsmStmt *looseLink() const;
};

std::vector<CarryChain> carryChainsOf(const FunctionDecl *F, const Program &P);

/// Whether the compiler keeps \p Asm, and keeps it in order with its like.
bool staysInOrder(const GCCAsmStmt *Asm);

} // namespace regfix

#endif // REGFIX_HAZARDS_CARRYCHAINS_H
