//===- Placement.h - The narrowest scopes for a variable ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This file finds the narrowest scopes into which a declaration can move.

#ifndef REGFIX_LIB_CHECKS_VARIABLESCOPE_PLACEMENT_H
#define REGFIX_LIB_CHECKS_VARIABLESCOPE_PLACEMENT_H

#include "../CheckContext.h"
#include "regfix/Analysis/Liveness.h"

namespace regfix {

/// A place for one new declaration.
struct Placement {
  /// A for statement that starts by assigning the variable, or a block.
  const Stmt *Scope = nullptr;
  /// In a block, the first statement that uses the variable.
  const Stmt *FirstUse = nullptr;
  enum : uint8_t {
    /// Nothing reads what it starts with.
    NoValue,
    /// Nothing does, but the compiler cannot tell, so zero it.
    Zero,
    /// It runs at most once for each old declaration, and keeps its value.
    OldValue,
  } Starts = NoValue;
};

/// Scopes inside \p Block that together hold all uses of \p V, and between
/// which no value flows; none if there are no such scopes.
std::vector<Placement>
narrowestScopes(const VarDecl *V, const CompoundStmt *Block, const Program &P);

/// The assignment, if \p S is `V = value` and the value does not read \p V.
const BinaryOperator *freshAssignment(const Stmt *S, const VarDecl *V);

} // namespace regfix

#endif // REGFIX_LIB_CHECKS_VARIABLESCOPE_PLACEMENT_H
