//===- Ranges.h - Bounds on the values of expressions ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This interval analysis gives bounds that an integer or floating-point
// expression never exceeds.

#ifndef REGFIX_ANALYSIS_RANGES_H
#define REGFIX_ANALYSIS_RANGES_H

#include "regfix/Analysis/Fact.h"
#include <cmath>

namespace regfix {

/// The value lies in [Low, High], or is a NaN.
struct Range {
  double Low = -INFINITY, High = INFINITY;

  /// It rests on a constant to which another build gives another value.
  bool VariesWithBuild = false;

  double magnitude() const { return std::max(std::abs(Low), std::abs(High)); }
};

/// Follows variables, arguments and returned values, but not conditions, so a
/// range holds wherever the expression stands.
Fact<Range> rangeOf(const Expr *E, const FunctionDecl *In, const Program &P);
/// The same without the arguments, so that it holds for every caller.
Range localRangeOf(const Expr *E, const FunctionDecl *In, const Program &P);

/// The same while \p In runs on the device, whatever a launch or the caller of
/// a method passes.
Fact<Range> deviceRangeOf(const Expr *E, const FunctionDecl *In,
                          const Program &P);

} // namespace regfix

#endif // REGFIX_ANALYSIS_RANGES_H
