//===- Rounding.h - Where an edit can move the last bit -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// nvcc fuses a product with a sum wherever it sees both, and computes an
// approximate function exactly where it knows the argument. An edit that shows
// it more can thus change a result's last bits.

#ifndef REGFIX_ANALYSIS_ROUNDING_H
#define REGFIX_ANALYSIS_ROUNDING_H

#include "regfix/Analysis/Program.h"

namespace regfix {

/// Whether the floating \p Value is not evidently a literal, a sum or a load.
/// It may be null.
bool mayBeProduct(const Expr *Value);

/// Whether code that \p Kernel runs has a floating product or function.
bool multipliesFloats(const FunctionDecl *Kernel, const Program &P);

/// Whether an element of \p V is given a product, and one is an operand of a
/// sum. Only memory keeps the two apart.
bool carriesProductToSum(const VarDecl *V, const Program &P, bool FastMath);

/// Whether unrolling \p Loop, in \p In, makes a constant of an operand of a
/// product or an approximation, or brings a product to the next pass's sum.
bool unrollingMayRound(const ForStmt *Loop, const FunctionDecl *In,
                       const Program &P, bool FastMath);

} // namespace regfix

#endif // REGFIX_ANALYSIS_ROUNDING_H
