//===- ObjectNames.h - Finds the variable in each slot --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This decides which variable lies in each slot of a stack frame.

#ifndef REGFIX_FRAME_OBJECTNAMES_H
#define REGFIX_FRAME_OBJECTNAMES_H

#include "regfix/Core/Kernel.h"
#include "regfix/View/View.h"

namespace regfix {

/// Names the objects among the slots of \p K, and says how sure each name is.
/// \p Complete says that \p Candidates has all the objects that \p K reaches.
void nameObjects(Kernel &K, ArrayRef<const Variable *> Candidates,
                 bool Complete);

} // namespace regfix

#endif // REGFIX_FRAME_OBJECTNAMES_H
