//===- Liveness.h - Whether a value flows into a scope --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This analysis proves that a scope writes a variable before it reads it, so
// that the declaration can move there.

#ifndef REGFIX_ANALYSIS_LIVENESS_H
#define REGFIX_ANALYSIS_LIVENESS_H

#include "regfix/Analysis/Uses.h"

namespace regfix {

/// Whether \p S gives all of \p V a new value. Its operands are not looked at.
bool overwrites(const Stmt *S, const VarDecl *V);

/// Whether a read of \p V in \p Scope can see a value from before the entry to
/// \p Scope, or from an earlier pass through it. No pointer may outlive a use.
bool isLiveInto(const VarDecl *V, const Stmt *Scope, const Program &P);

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
