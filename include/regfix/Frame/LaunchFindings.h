//===- LaunchFindings.h - Launches that fail ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This holds a kernel's launches against its figures and the GPU's limits.

#ifndef REGFIX_FRAME_LAUNCHFINDINGS_H
#define REGFIX_FRAME_LAUNCHFINDINGS_H

#include "regfix/Core/Finding.h"
#include "regfix/Core/Kernel.h"

namespace regfix {

/// Whether the block of \p Launch needs more registers than a GPU has.
bool lacksRegisters(const KnownLaunch &Launch, const Kernel &K);
/// Why each launch of \p K fails that does, and what would let it start.
std::vector<Note> launchFailures(const Kernel &K);

} // namespace regfix

#endif // REGFIX_FRAME_LAUNCHFINDINGS_H
