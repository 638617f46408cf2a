//===- SlotNames.h - Joins the ledger to the source -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This gives each object in a stack frame the name of its variable.

#ifndef REGFIX_FRAME_SLOTNAMES_H
#define REGFIX_FRAME_SLOTNAMES_H

#include "regfix/Frame/KernelMatcher.h"

namespace regfix {

/// Gives the slots of \p All their variables, and the kernels their place and
/// block size, from what the AST says. \p Linked are views of the other files
/// whose functions the kernels call.
void nameSlots(Kernels &All, const Views &Known, const KernelMatcher &Matcher,
               const Views &Linked = {});

} // namespace regfix

#endif // REGFIX_FRAME_SLOTNAMES_H
