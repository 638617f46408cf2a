//===- Alignment.h - Casts that need more alignment -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This file finds the pointer casts that can lead to a misaligned access.

#ifndef REGFIX_HAZARDS_ALIGNMENT_H
#define REGFIX_HAZARDS_ALIGNMENT_H

#include "regfix/Analysis/Addresses.h"

namespace regfix {

/// A cast to a pointer or reference whose target needs more alignment than that
/// of its operand.
struct AligningCast {
  const ExplicitCastExpr *Cast = nullptr;
  QualType Target;
  unsigned Alignment = 0;
};

std::optional<AligningCast> asAligningCast(const Stmt *S, const Body &B,
                                           const Program &P);

} // namespace regfix

#endif // REGFIX_HAZARDS_ALIGNMENT_H
