//===- ReferenceReads.h - Values read through a reference -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_ANALYSIS_REFERENCEREADS_H
#define REGFIX_ANALYSIS_REFERENCEREADS_H

#include "regfix/Analysis/Uses.h"

namespace regfix {

/// Whether only the value of the scalar \p LValue matters, though it is an arm
/// of `?:` or goes by const reference to a function such as std::max. A copy
/// can then take its place.
bool isReadThroughReference(const Site &LValue, const Program &P);

} // namespace regfix

#endif // REGFIX_ANALYSIS_REFERENCEREADS_H
