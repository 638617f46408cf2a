//===- Liveness.h - Whether a value flows into a scope --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_ANALYSIS_LIVENESS_H
#define REGFIX_ANALYSIS_LIVENESS_H

#include "regfix/Analysis/Uses.h"
#include "clang/Analysis/CFG.h"

namespace regfix {

/// Liveness on the CFG of one function, for variables that no pointer outlives.
class Liveness {
public:
  Liveness(const FunctionDecl *F, const Program &P);

  /// Whether a read of \p V in \p Scope can see a value from before the entry
  /// to \p Scope, or from an earlier pass through it.
  bool isLiveInto(const VarDecl *V, const Stmt *Scope) const;

private:
  const Program &P;
  const Body &B;
  std::unique_ptr<CFG> Graph;
  llvm::DenseMap<const Stmt *, std::pair<const CFGBlock *, unsigned>> Places;
};

enum class Coverage : uint8_t {
  /// Some read may see an older value.
  None,
  /// Every read follows a write under the same guard, which the compiler does
  /// not see: to it, the old value is alive.
  Guarded,
  Unconditional,
};

/// Whether each read of a part of \p V in \p Scope follows a write to the same
/// part in the same pass. This sees what liveness cannot: elements, and
/// conditions that repeat.
Coverage coverageOfReads(const VarDecl *V, const Stmt *Scope, const Program &P);

} // namespace regfix

#endif // REGFIX_ANALYSIS_LIVENESS_H
