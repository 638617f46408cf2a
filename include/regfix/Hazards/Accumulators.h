//===- Accumulators.h - Locals that gather a sum or a product -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_HAZARDS_ACCUMULATORS_H
#define REGFIX_HAZARDS_ACCUMULATORS_H

#include "regfix/Analysis/Program.h"

namespace regfix {

/// The value that leaves an operation's other operand as it is.
enum class Identity : uint8_t { Zero, One };

/// That of the operation with which a loop gathers other values in the local
/// \p V, before anything else uses it. A minimum, a seed or an index has none.
std::optional<Identity> identityOf(const VarDecl *V, const Program &P);

} // namespace regfix

#endif // REGFIX_HAZARDS_ACCUMULATORS_H
