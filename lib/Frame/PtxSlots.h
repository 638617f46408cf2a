//===- PtxSlots.h - Follows addresses into a function's depot -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This finds the objects in a PTX function's local memory, and their accesses.

#ifndef REGFIX_LIB_FRAME_PTXSLOTS_H
#define REGFIX_LIB_FRAME_PTXSLOTS_H

#include "regfix/Frame/PtxFunction.h"

namespace regfix {

struct PtxInstruction {
  unsigned Line = 0;
  /// Without the predicate; a label has its name here, with the colon.
  StringRef Opcode;
  StringRef Operands;
};

/// Fills in the slots and trig lines of \p Function, whose calls are known.
void findSlots(PtxFunction &Function, ArrayRef<PtxInstruction> Body);

} // namespace regfix

#endif // REGFIX_LIB_FRAME_PTXSLOTS_H
