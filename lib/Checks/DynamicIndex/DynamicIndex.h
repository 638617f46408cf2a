//===- DynamicIndex.h - The parts of regfix-dynamic-index -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This file declares the rewrites with which regfix-dynamic-index makes every
// subscript of a local object constant.

#ifndef REGFIX_LIB_CHECKS_DYNAMICINDEX_DYNAMICINDEX_H
#define REGFIX_LIB_CHECKS_DYNAMICINDEX_DYNAMICINDEX_H

#include "../CheckContext.h"
#include "regfix/Analysis/Loops.h"

namespace regfix {

/// A step that makes nvcc unroll \p Loop in full; none if it does so already.
/// Only with \p OverrideTuning is the author's own unroll count replaced.
Rewrite unrollStep(const Dependence::EnclosingLoop &Loop,
                   const Subscript &Served, bool OverrideTuning,
                   CheckContext &C);

/// `for (auto x : array)`.
struct RangeLoop {
  const CXXForRangeStmt *Loop = nullptr;
  const FunctionDecl *In = nullptr;
};

/// The same for \p Loop; none if it has a pragma or is spelled in a macro.
Rewrite unrollStep(const RangeLoop &Loop, CheckContext &C);

enum class Technique : uint8_t { SelectChain, Shifts };

/// A step that replaces the subscript \p S by a helper which uses only constant
/// indices. If a \p BlockLimit is given, it does so only where that is not 0.
Rewrite selectStep(const Subscript &S, Technique How, StringRef BlockLimit,
                   CheckContext &C);

/// Steps that replace each std::sort of all of \p V; none if there is no such
/// call.
Rewrite sortInRegisters(const VarDecl *V, const FunctionDecl *F,
                        CheckContext &C);

/// Steps that replace \p V, which one nest of loops fills, by a lambda that
/// computes an element; none if \p V is no such array.
Rewrite computeWhereUsed(const VarDecl *V, const FunctionDecl *F,
                         CheckContext &C);

/// Where a build can make \p V larger, it may need more registers than a large
/// block has. This adds bounds to \p R that rule out no launch, and keep ptxas
/// within them.
void keepLargestBlock(const VarDecl *V, const FunctionDecl *F, Rewrite &R);

/// Finds pointers and conditionals that choose between local objects.
void checkAddressSelection(const FunctionDecl *F, CheckContext &C);

/// Says so if the edit to \p S goes past a class's own operator[], and refuses
/// one that is inherited from std::array.
void promiseSameSubscript(const Subscript &S, Rewrite &R);

} // namespace regfix

#endif // REGFIX_LIB_CHECKS_DYNAMICINDEX_DYNAMICINDEX_H
