//===- Isolate.h - Finds the line behind "it works with -G" ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// --isolate finds the line behind a kernel that works only when unoptimised.

#ifndef REGFIX_ISOLATE_ISOLATE_H
#define REGFIX_ISOLATE_ISOLATE_H

#include "regfix/Project/Project.h"
#include "regfix/Replay/Replayer.h"
#include "regfix/Report/Report.h"

namespace regfix {

/// Narrows a fault of the command down to a kernel of \p Units, a stage of the
/// compiler, some routines and a line. A fix that the GPU has confirmed goes
/// into the changes of \p Result.
Error isolate(Project &Files, ArrayRef<Unit *> Units, Replayer &Gpu,
              const std::function<void(StringRef)> &OnStep, Report &Result);

} // namespace regfix

#endif // REGFIX_ISOLATE_ISOLATE_H
