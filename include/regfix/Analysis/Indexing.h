//===- Indexing.h - What subscripts depend on -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_ANALYSIS_INDEXING_H
#define REGFIX_ANALYSIS_INDEXING_H

#include "regfix/Analysis/Fact.h"
#include "regfix/Analysis/Loops.h"
#include "regfix/Analysis/Uses.h"

namespace regfix {

/// What keeps the value of an expression from being known at compile time.
struct Dependence {
  struct Repeat : CountedLoop {
    const FunctionDecl *In = nullptr;
    /// Its ends are constant once the loops around it are unrolled.
    bool HasFixedTrips = false;
  };
  std::vector<Repeat> Loops;
  bool OnData = false;

  /// Whether unrolling as the loops stand cannot make it constant.
  bool needsRunTime() const;
};
Dependence dependenceOf(const Expr *E, const FunctionDecl *In,
                        const Program &P);

/// Whether the object, or pointee, of \p E is always in one thread's own
/// automatic storage.
Fact<bool> isThreadPrivate(const Site &E, const Program &P);

struct Extent {
  uint64_t Elements = 0;
  /// The size in the array's declaration; null where there is none.
  const Expr *Declared = nullptr;
  /// Another build gives the array another size, or other elements.
  bool VariesWithBuild = false;
};

/// How many elements the base of \p S has. For a pointer, all that it can
/// point to must start there and have the same size.
Fact<std::optional<Extent>> extentOf(const Subscript &S, const Program &P);

} // namespace regfix

#endif // REGFIX_ANALYSIS_INDEXING_H
