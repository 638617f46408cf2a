//===- SkippedUses.h - Uses in branches that were skipped -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_ANALYSIS_SKIPPEDUSES_H
#define REGFIX_ANALYSIS_SKIPPEDUSES_H

#include "regfix/Analysis/Program.h"

namespace regfix {

enum class ElementUse : uint8_t { Read, ReadOrWrite };

/// As Program::unseenUse() for the local \p V, but a skipped branch may use
/// single scalars of it, such as `v.rows[i]`, in the way that is \p Allowed.
std::optional<Location> unseenUseBeyond(ElementUse Allowed, const VarDecl *V,
                                        const Program &P);

} // namespace regfix

#endif // REGFIX_ANALYSIS_SKIPPEDUSES_H
