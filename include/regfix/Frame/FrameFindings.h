//===- FrameFindings.h - The ledger of a kernel as a finding --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_FRAME_FRAMEFINDINGS_H
#define REGFIX_FRAME_FRAMEFINDINGS_H

#include "regfix/Core/Finding.h"
#include "regfix/Core/Kernel.h"

namespace regfix {

/// The regfix-stack-frame finding for \p K, whose slots have their names.
Finding frameFinding(const Kernel &K);

/// Notes for a regfix-register-spill finding: the cap that binds \p K, and the
/// lines that spill most. \p MaxRegisters is that of -maxrregcount, or 0.
std::vector<Note> spillNotes(const Kernel &K, unsigned MaxRegisters);

} // namespace regfix

#endif // REGFIX_FRAME_FRAMEFINDINGS_H
