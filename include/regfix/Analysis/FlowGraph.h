//===- FlowGraph.h - What can run after what ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This file gives the analyses one cached view of Clang's control-flow graph,
// and finds the conditions around a statement.

#ifndef REGFIX_ANALYSIS_FLOWGRAPH_H
#define REGFIX_ANALYSIS_FLOWGRAPH_H

#include "regfix/Analysis/Program.h"
#include "clang/Analysis/CFG.h"

namespace regfix {

/// The paths through one function. Its nodes are the statements and expressions
/// that do something, so neither blocks nor parentheses.
class FlowGraph {
public:
  enum Form : uint8_t {
    /// Clang has taken out what constant conditions rule out, and for a loop
    /// leaves no trace of it. Empty for a function with parse errors.
    Pruned,
    /// For a proof, which must hold where those constants differ.
    Unpruned,
  };

  /// It is built on the first call, and lives as long as \p P.
  static const FlowGraph &of(const FunctionDecl *F, const Program &P,
                             Form Wanted = Pruned);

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

  /// Visits the nodes that can come before one of \p Starts in the same way,
  /// and also the labels, branches and loops on the way. Returns whether a path
  /// reaches the start of the function.
  bool walkBack(ArrayRef<const Stmt *> Starts,
                llvm::function_ref<bool(const Stmt *)> GoesOn) const;

private:
  using Position = std::pair<const CFGBlock *, unsigned>;

  FlowGraph(const FunctionDecl *F, const Program &P, Form Wanted);

  const Body &B;
  std::unique_ptr<CFG> Graph;
  llvm::DenseMap<const Stmt *, Position> Places;
  llvm::DenseMap<const Decl *, const Stmt *> Declarations;
  llvm::SetVector<const CFGBlock *> Reachable;
};

/// Whether \p S and each of \p Calls can run, as far as constants tell.
bool canRun(const Stmt *S, const FunctionDecl *In, ArrayRef<Call> Calls,
            const Program &P);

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
