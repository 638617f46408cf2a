//===- Loops.h - Loops that count -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_ANALYSIS_LOOPS_H
#define REGFIX_ANALYSIS_LOOPS_H

#include "regfix/Analysis/Program.h"

namespace regfix {

/// `for (Counter = Start; Counter < Bound; Counter += Step)`, with any
/// comparison and any constant step. Nothing else changes the counter.
struct CountedLoop {
  const ForStmt *Loop = nullptr;
  const VarDecl *Counter = nullptr;
  const Expr *Start = nullptr;
  const BinaryOperator *Test = nullptr;
  /// 0 when the counter is multiplied, divided or shifted.
  int64_t Step = 0;

  const Expr *bound() const { return Test->getRHS(); }
  /// The values that the counter takes, for a step of 1 and constant ends.
  std::optional<std::pair<int64_t, int64_t>>
  firstAndLast(const ASTContext &Context) const;
};

std::optional<CountedLoop> asCountedLoop(const Stmt *S, const FunctionDecl *In,
                                         const Program &P);

/// The loop around \p At that counts with \p V.
std::optional<CountedLoop> loopCounting(const VarDecl *V, const Stmt *At,
                                        const FunctionDecl *In,
                                        const Program &P);

/// Whether \p E is `counter - start` for \p Loop, which starts at a variable
/// that it leaves alone.
bool countsPasses(const Expr *E, const CountedLoop &Loop,
                  const FunctionDecl *In, const Program &P);

std::optional<int64_t> constantValue(const Expr *E, const ASTContext &Context);

/// Whether the one argument of \p Site is 0 in every build.
bool passesZero(const Call &Site, const Program &P);

/// Whether control can enter \p S other than at its start.
bool hasEntry(const Stmt *S, bool InSwitch = false);

/// Whether control can leave \p S, or skip a part of it, by a jump.
bool hasJump(const Stmt *S);

} // namespace regfix

#endif // REGFIX_ANALYSIS_LOOPS_H
