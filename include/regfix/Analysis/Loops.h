//===- Loops.h - Counted loops and what depends on them -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This file recognises loops with an induction variable, and tells whether
// unrolling them would make an index constant.

#ifndef REGFIX_ANALYSIS_LOOPS_H
#define REGFIX_ANALYSIS_LOOPS_H

#include "regfix/Analysis/LinearForm.h"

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
  /// Another build may count in other steps.
  bool StepVaries = false;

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

/// Whether control can enter \p S other than at its start.
bool hasEntry(const Stmt *S, bool InSwitch = false);

/// Whether control can leave \p S, or skip a part of it, by a jump.
bool hasJump(const Stmt *S);

/// What keeps the value of an expression from being known at compile time.
struct Dependence {
  struct EnclosingLoop : CountedLoop {
    const FunctionDecl *In = nullptr;
    /// Its ends are constant once the loops around it are unrolled.
    bool HasFixedTrips = false;
  };
  std::vector<EnclosingLoop> Loops;
  bool OnData = false;

  /// Whether unrolling as the loops stand cannot make it constant.
  bool needsRunTime() const;
};
Dependence dependenceOf(const Expr *E, const FunctionDecl *In,
                        const Program &P);

} // namespace regfix

#endif // REGFIX_ANALYSIS_LOOPS_H
