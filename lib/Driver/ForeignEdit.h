//===- ForeignEdit.h - Replays someone else's edit ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// --replay-edit and --verify hold another version of the sources against the
// program's own launches here.

#ifndef REGFIX_LIB_DRIVER_FOREIGNEDIT_H
#define REGFIX_LIB_DRIVER_FOREIGNEDIT_H

#include "ReplayJudge.h"

namespace regfix {

/// What a replay could not tell of an edit.
struct ReplayGaps {
  /// Launches that the edit adds, so that nothing is known of its result.
  std::vector<Note> NewLaunches;
  /// Host code that changes, and kernels that the command does not launch.
  std::vector<Note> Others;
  bool HasUnlaunchedKernels = false;
};

/// Completes \p Change for \p Differing, which are the units of \p Working that
/// \p OtherVersion has otherwise, and has \p Replay judge it.
Expected<ReplayGaps>
replayForeignEdit(ForeignEdit Change, std::vector<Unit *> Differing,
                  llvm::function_ref<FileVersion(Unit &)> OtherVersion,
                  Project &Working, ReplayJudge &Replay);

} // namespace regfix

#endif // REGFIX_LIB_DRIVER_FOREIGNEDIT_H
