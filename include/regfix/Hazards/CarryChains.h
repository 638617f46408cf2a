//===- CarryChains.h - The carry flag between asm statements --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This file finds inline asm statements that pass the carry flag to each other,
// which the compiler does not know of and may reorder.

#ifndef REGFIX_HAZARDS_CARRYCHAINS_H
#define REGFIX_HAZARDS_CARRYCHAINS_H

#include "regfix/Analysis/Program.h"

namespace regfix {

/// Statements of one function, each of which leaves the carry flag to the next.
struct CarryChain {
  std::vector<const GCCAsmStmt *> Statements;
  /// The first takes the flag from another function, or the last may leave it
  /// to one.
  bool IsOpen = false;

  /// The statement to blame if the compiler may drop or move one; else null.
  const GCCAsmStmt *unorderedStatement() const;
};

std::vector<CarryChain> carryChainsOf(const FunctionDecl *F, const Program &P);

/// Whether the compiler keeps \p Asm, and keeps it in order with its like.
bool staysInOrder(const GCCAsmStmt *Asm);

} // namespace regfix

#endif // REGFIX_HAZARDS_CARRYCHAINS_H
