//===- FrameFindings.h - The ledger of a kernel as a finding --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This words the warning about a stack frame, with a note for each part of it.

#ifndef REGFIX_FRAME_FRAMEFINDINGS_H
#define REGFIX_FRAME_FRAMEFINDINGS_H

#include "regfix/Core/Finding.h"
#include "regfix/Core/Kernel.h"

namespace regfix {

/// The regfix-stack-frame finding for \p K, whose slots have their names.
Finding frameFinding(const Kernel &K);

} // namespace regfix

#endif // REGFIX_FRAME_FRAMEFINDINGS_H
