//===- FrameFindings.h - The ledger of a kernel as a finding --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_LIB_DRIVER_FRAMEFINDINGS_H
#define REGFIX_LIB_DRIVER_FRAMEFINDINGS_H

#include "Workshop.h"

namespace regfix {

/// The regfix-stack-frame finding for \p K, whose slots have their names.
Finding frameFinding(const Kernel &K);

/// Notes for a regfix-register-spill finding: the cap that binds \p K, and the
/// lines that spill most.
std::vector<Note> spillNotes(const Kernel &K, const NvccCommand &Command);

} // namespace regfix

#endif // REGFIX_LIB_DRIVER_FRAMEFINDINGS_H
