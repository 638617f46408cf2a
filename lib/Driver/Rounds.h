//===- Rounds.h - Chooses the fixes for all files -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// One fix can make another possible, so this chooses fixes in several rounds.

#ifndef REGFIX_LIB_DRIVER_ROUNDS_H
#define REGFIX_LIB_DRIVER_ROUNDS_H

#include "regfix/Driver/Job.h"

namespace regfix {

/// Adds the kernels, findings and accepted fixes of \p Units to \p Result. \p
/// Gpu is there for the modes that need one.
Error runRounds(const Job &Wanted, Project &Files, ArrayRef<Unit *> Units,
                Replayer *Gpu, Report &Result);

} // namespace regfix

#endif // REGFIX_LIB_DRIVER_ROUNDS_H
