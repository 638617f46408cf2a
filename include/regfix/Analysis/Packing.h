//===- Packing.h - Members without their alignment ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A packed class may put a member where no reference of its type can lead.

#ifndef REGFIX_ANALYSIS_PACKING_H
#define REGFIX_ANALYSIS_PACKING_H

#include "regfix/Analysis/Program.h"

namespace regfix {

/// Whether \p Field may lie at an address that its type does not allow.
bool isUnderaligned(const FieldDecl *Field);
/// Whether the path to the object \p E names such a member.
bool isUnderaligned(const Expr *E);

} // namespace regfix

#endif // REGFIX_ANALYSIS_PACKING_H
