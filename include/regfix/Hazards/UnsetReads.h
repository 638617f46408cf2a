//===- UnsetReads.h - Reads of locals that have no value ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_HAZARDS_UNSETREADS_H
#define REGFIX_HAZARDS_UNSETREADS_H

#include "regfix/Analysis/FlowGraph.h"

namespace regfix {

struct UnsetRead {
  enum Likelihood : uint8_t {
    /// A path leads to it, which the program may never take.
    Conceivable,
    /// It uses the value after an `if` of which only one branch sets it.
    AfterOneBranch,
    /// Whenever it runs, the variable has been read without a value.
    Certain,
  };

  /// The access, or the call that makes it.
  const Stmt *At = nullptr;
  Likelihood Is = Conceivable;
  /// For AfterOneBranch.
  const IfStmt *Branching = nullptr;
};

/// Whether the declaration of the local \p V spells no initialiser.
bool lacksInitializer(const VarDecl *V);

/// Whether \p V also has no constructor that would give it a value.
bool startsUnset(const VarDecl *V, const Program &P);

/// The likeliest read of \p V that sees no value, and of those the first.
/// Members and constant subscripts are told apart; any other write to an array
/// counts for all of it. \p Graph is that of the variable's function.
std::optional<UnsetRead> unsetReadOf(const VarDecl *V, const FlowGraph &Graph,
                                     const Program &P);

} // namespace regfix

#endif // REGFIX_HAZARDS_UNSETREADS_H
