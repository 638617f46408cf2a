//===- PointerOrigin.h - The allocations behind a pointer -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This alias analysis finds the allocations from which a host pointer may come,
// to prove that two arguments of a kernel do not overlap.

#ifndef REGFIX_ANALYSIS_POINTERORIGIN_H
#define REGFIX_ANALYSIS_POINTERORIGIN_H

#include "regfix/Analysis/Fact.h"
#include "regfix/Analysis/Uses.h"

namespace regfix {

/// A variable, or a part of it that members and constant subscripts name.
struct Place {
  const VarDecl *Root = nullptr;
  /// ".rows[2]"; empty for the whole variable.
  std::string Path;

  auto operator<=>(const Place &) const = default;
};
std::optional<Place> placeOf(const Expr *E, const Program &P);

/// The calls of cudaMalloc and its kin from which a pointer may come.
struct Origins {
  std::set<const Expr *> Allocations;
  bool Unknown = false;

  void add(const Origins &Other);
  bool mayOverlap(const Origins &Other) const;
};

/// These trace host pointers through variables, members and arguments. They
/// ignore control flow, and one call that runs twice counts as one allocation.
Fact<Origins> originsOf(const Expr *Pointer, const Program &P);
Fact<Origins> originsOf(const Place &Pointer, const Program &P);

} // namespace regfix

#endif // REGFIX_ANALYSIS_POINTERORIGIN_H
