//===- Ranges.h - Bounds on the values of expressions ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_ANALYSIS_RANGES_H
#define REGFIX_ANALYSIS_RANGES_H

#include "regfix/Analysis/Program.h"
#include <cmath>

namespace regfix {

/// The value lies in [Low, High], or is a NaN.
struct Range {
  double Low = -INFINITY, High = INFINITY;

  double magnitude() const { return std::max(std::abs(Low), std::abs(High)); }
};

/// Follows variables, arguments and returned values, but not conditions, so a
/// range holds wherever the expression stands.
class RangeAnalysis {
public:
  explicit RangeAnalysis(const Program &P) : P(P) {}

  Range of(const Expr *E, const FunctionDecl *In);

  /// The functions of which the ranges so far assume all callers to be known.
  FunctionSet ClosedFunctions;

private:
  Range compute(const Expr *E, const FunctionDecl *In);
  Range ofVariable(const VarDecl *V, const Expr *At, const FunctionDecl *In);
  Range ofBinary(const BinaryOperator *Op, const FunctionDecl *In);
  Range ofCall(const CallExpr *C, const FunctionDecl *In);

  const Program &P;
  llvm::DenseMap<const Decl *, Range> Known;
};

} // namespace regfix

#endif // REGFIX_ANALYSIS_RANGES_H
