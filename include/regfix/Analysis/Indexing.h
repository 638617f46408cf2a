//===- Indexing.h - What subscripts depend on -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_ANALYSIS_INDEXING_H
#define REGFIX_ANALYSIS_INDEXING_H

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

/// The expressions that can give \p V its only value: the initialiser, or the
/// argument of each call. Empty if \p V is reseated or has unknown sources.
/// The functions whose callers this relies on are added to \p Closed.
std::vector<Site> sourcesOf(const VarDecl *V, const Program &P,
                            FunctionSet &Closed);

/// Whether the object, or pointee, of \p E is always in one thread's own
/// automatic storage.
bool isThreadPrivate(const Site &E, const Program &P, FunctionSet &Closed);

struct Extent {
  uint64_t Elements = 0;
  /// The size in the array's declaration; null where there is none.
  const Expr *Declared = nullptr;
  /// The function in which it is declared, if any.
  const FunctionDecl *In = nullptr;
};

/// How many elements the base of \p S has. For a pointer, all that it can
/// point to must start there and have the same size.
std::optional<Extent> extentOf(const Subscript &S, const Program &P,
                               FunctionSet &Closed);

} // namespace regfix

#endif // REGFIX_ANALYSIS_INDEXING_H
