//===- LaunchRouting.h - Lets launches choose a fast kernel ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A check puts a fast kernel beside the original. This finds its launches in
// all files, picks the block size that it serves, and makes each launch test
// for that.

#ifndef REGFIX_LIB_PROJECT_LAUNCHROUTING_H
#define REGFIX_LIB_PROJECT_LAUNCHROUTING_H

#include "regfix/Frame/FileAnalysis.h"
#include "regfix/Project/Project.h"

namespace regfix {

/// Completes the fixes of \p Analysed that have a fast kernel, and drops those
/// whose fast kernel no launch would take.
void routeLaunches(FileAnalysis &Analysed, Unit &U, Project &Files,
                   const Patch &Sources);

} // namespace regfix

#endif // REGFIX_LIB_PROJECT_LAUNCHROUTING_H
