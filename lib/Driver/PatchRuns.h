//===- PatchRuns.h - Runs the patch that --verify judges ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// After the figures, a replay and then the user's command judge the patch.

#ifndef REGFIX_LIB_DRIVER_PATCHRUNS_H
#define REGFIX_LIB_DRIVER_PATCHRUNS_H

#include "SourceStates.h"

namespace regfix {

struct PatchStates {
  std::optional<SourceState> Before, After;
  /// The paths in the working tree of the files that the patch touches.
  std::set<std::string> Touched;
};

/// Does what --replay and --run ask for, and adds to \p To what is then still
/// not checked. The working tree has to be one of \p States.
Error runPatch(const Job &Wanted, Project &Working, PatchStates &States,
               Results &To);

} // namespace regfix

#endif // REGFIX_LIB_DRIVER_PATCHRUNS_H
