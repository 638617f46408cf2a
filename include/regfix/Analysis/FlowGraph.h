//===- FlowGraph.h - What can run after what ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_ANALYSIS_FLOWGRAPH_H
#define REGFIX_ANALYSIS_FLOWGRAPH_H

#include "regfix/Analysis/Program.h"
#include "clang/Analysis/CFG.h"

namespace regfix {

/// The paths through one function. Its nodes are the statements and expressions
/// that do something, so neither blocks nor parentheses.
class FlowGraph {
public:
  FlowGraph(const FunctionDecl *F, const Program &P);

  bool contains(const Stmt *S) const { return Places.contains(S); }
  /// False in a branch that a constant condition rules out, and in noexcept().
  bool canRun(const Stmt *S) const;
  /// The node that declares \p V and nothing else; null if there is none.
  const Stmt *declaration(const VarDecl *V) const {
    return Declarations.lookup(V);
  }

  enum Branches : uint8_t { Possible, EvenRuledOut };
  /// Visits once each node that can follow one of \p Starts. A path ends where
  /// \p GoesOn returns false.
  void walk(ArrayRef<const Stmt *> Starts,
            llvm::function_ref<bool(const Stmt *)> GoesOn,
            Branches Taken = Possible) const;

private:
  using Position = std::pair<const CFGBlock *, unsigned>;

  const Body &B;
  std::unique_ptr<CFG> Graph;
  llvm::DenseMap<const Stmt *, Position> Places;
  llvm::DenseMap<const Decl *, const Stmt *> Declarations;
  llvm::SetVector<const CFGBlock *> Reachable;
};

/// A statement or operator that decides whether a part of it runs.
struct Guard {
  const Stmt *Owner = nullptr;
  /// Null for a loop that has none.
  const Expr *Condition = nullptr;
};

/// The guards around \p S in \p B, innermost first.
std::vector<Guard> guardsOf(const Stmt *S, const Body &B);

/// The full expression that holds \p E, or the declaration.
const Stmt *statementOf(const Expr *E, const Body &B);

/// Whether \p A starts before \p B in the text.
bool precedes(const Stmt *A, const Stmt *B, const Program &P);

} // namespace regfix

#endif // REGFIX_ANALYSIS_FLOWGRAPH_H
