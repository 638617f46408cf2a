//===- PointerOrigin.h - The allocations behind a pointer -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_ANALYSIS_POINTERORIGIN_H
#define REGFIX_ANALYSIS_POINTERORIGIN_H

#include "regfix/Analysis/Uses.h"

namespace regfix {

/// A variable, or a part of it that members and constant subscripts name.
struct Place {
  const VarDecl *Root = nullptr;
  /// ".rows[2]"; empty for the whole variable.
  std::string Path;

  auto operator<=>(const Place &) const = default;
};
std::optional<Place> placeOf(const Expr *E, const ASTContext &Context);

/// The calls of cudaMalloc and its kin from which a pointer may come.
struct Origins {
  std::set<const Expr *> Allocations;
  bool Unknown = false;

  void add(const Origins &Other);
  bool mayOverlap(const Origins &Other) const;
};

/// Traces host pointers through variables, members and arguments. It ignores
/// control flow, and one call that runs twice counts as one allocation.
class OriginAnalysis {
public:
  explicit OriginAnalysis(const Program &P) : P(P) {}

  Origins ofValue(const Expr *E);
  Origins ofPlace(const Place &Where);

  /// The functions and globals of which all uses were assumed to be in sight.
  llvm::SetVector<const NamedDecl *> Closed;

private:
  void addWrites(const Place &Where, const Reference &Ref, Origins &Result);
  Origins ofPart(const Expr *Whole, StringRef Path);

  const Program &P;
  std::set<Place> Open;
};

} // namespace regfix

#endif // REGFIX_ANALYSIS_POINTERORIGIN_H
