//===- Accumulators.h - Locals that gather a sum or a product -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_ANALYSIS_ACCUMULATORS_H
#define REGFIX_ANALYSIS_ACCUMULATORS_H

#include "regfix/Analysis/Program.h"

namespace regfix {

/// The value that leaves an operation's other operand as it is.
enum class Identity : uint8_t { Zero, One };

/// That of the operation with which each part of the local \p V is updated
/// before anything else uses it. A minimum, a seed or a loop's index has none.
std::optional<Identity> identityOf(const VarDecl *V, const Program &P);

} // namespace regfix

#endif // REGFIX_ANALYSIS_ACCUMULATORS_H
