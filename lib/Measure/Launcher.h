//===- Launcher.h - Jobs that run on other machines -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This runs a build through a program such as srun, on another machine.

#ifndef REGFIX_LIB_MEASURE_LAUNCHER_H
#define REGFIX_LIB_MEASURE_LAUNCHER_H

#include "regfix/Measure/Process.h"

namespace regfix {

/// Runs \p What as a script, with \p Launcher in front. The machine that gets
/// it has to see its folder. Fails unless the program ran to its end and the
/// launcher says so too.
Expected<ProcessResult> runThrough(const Strings &Launcher,
                                   const Invocation &What);

} // namespace regfix

#endif // REGFIX_LIB_MEASURE_LAUNCHER_H
