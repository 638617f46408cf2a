//===- Fact.h - A result with what it assumes -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Some results hold only if no other file calls a function or uses a global.
// Fact ties such a result to those assumptions.

#ifndef REGFIX_ANALYSIS_FACT_H
#define REGFIX_ANALYSIS_FACT_H

#include "regfix/Analysis/Program.h"

namespace regfix {

/// What one parse cannot establish by itself.
struct Assumptions {
  /// The calls in the AST are all that these functions have.
  FunctionSet AllCallersOf;
  /// The uses in the AST are all that these globals have.
  llvm::SetVector<const VarDecl *> AllUsesOf;

  void add(const Assumptions &Other) {
    AllCallersOf.insert_range(Other.AllCallersOf);
    AllUsesOf.insert_range(Other.AllUsesOf);
  }
};

/// A value that holds only under its assumptions. A fix gets at it through
/// Rewrite::rely(), which takes them on.
template <typename T> class Fact {
public:
  Fact(T Value, Assumptions Assumed = {})
      : Value(std::move(Value)), Assumed(std::move(Assumed)) {}

  /// For a caller that will answer for \p All.
  T assuming(Assumptions &All) const {
    All.add(Assumed);
    return Value;
  }
  /// For ranking, wording and refusing; never for an edit.
  T estimate() const { return Value; }

private:
  T Value;
  Assumptions Assumed;
};

} // namespace regfix

#endif // REGFIX_ANALYSIS_FACT_H
