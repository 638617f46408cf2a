//===- RangeAnalysis.h - The two halves of rangeOf() ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_LIB_ANALYSIS_RANGEANALYSIS_H
#define REGFIX_LIB_ANALYSIS_RANGEANALYSIS_H

#include "regfix/Analysis/Ranges.h"
#include "regfix/Analysis/Uses.h"
#include "llvm/IR/ConstantRange.h"

namespace regfix {

/// Each half lists the operations that it knows. Any other gives all values of
/// its type.
class RangeAnalysis {
public:
  explicit RangeAnalysis(const Program &P) : P(P) {}

  /// For a value of any type.
  Range of(const Expr *E, const FunctionDecl *In);

  Assumptions Assumed;
  bool VariesWithBuild = false;

private:
  using Integers = llvm::ConstantRange;

  /// The expressions from which the variable or the call \p E can get its
  /// value; none if they are not all known.
  std::vector<Site> valuesOf(const Expr *E, const FunctionDecl *In);
  std::vector<Site> assignedTo(const VarDecl *V, const FunctionDecl *In);
  std::optional<APValue> constantIn(const Expr *E);
  /// The name of the library's function that \p E calls on numbers, without
  /// the suffix for floats.
  StringRef mathFunction(const Expr *E) const;

  Integers integers(const Expr *E, const FunctionDecl *In);
  Integers integerCast(const CastExpr *Cast, const FunctionDecl *In);
  Integers integerOperation(const BinaryOperator *Op, const FunctionDecl *In);
  std::optional<Integers> loopCounter(const Expr *E, const FunctionDecl *In);
  Integers allOf(QualType T) const;

  Range reals(const Expr *E, const FunctionDecl *In);
  Range realOperation(const BinaryOperator *Op, const FunctionDecl *In);
  Range realFunction(const CallExpr *C, const FunctionDecl *In);
  bool isFraction(const BinaryOperator *Op) const;

  const Program &P;
  /// By variable or function. One that depends on itself finds all values here.
  std::map<const Decl *, Integers> KnownIntegers;
  std::map<const Decl *, Range> KnownReals;
};

/// The variable that \p E names or the function that it calls; else null.
const Decl *sourceOfValue(const Expr *E);
/// What \p E is only a wrapper of; else \p E.
const Expr *unwrapped(const Expr *E);

} // namespace regfix

#endif // REGFIX_LIB_ANALYSIS_RANGEANALYSIS_H
