//===- CallAccesses.h - Accesses as a caller sees them --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_LIB_ANALYSIS_CALLACCESSES_H
#define REGFIX_LIB_ANALYSIS_CALLACCESSES_H

#include "regfix/Analysis/Uses.h"

namespace regfix {

/// The accesses to \p V, with those that a callee makes also at the place of
/// its call.
std::vector<Uses::Access> accessesAndCalls(const VarDecl *V, const Program &P);

} // namespace regfix

#endif // REGFIX_LIB_ANALYSIS_CALLACCESSES_H
