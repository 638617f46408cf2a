//===- ReplayStage.h - Puts the fixes of a round to a replay --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_LIB_DRIVER_REPLAYSTAGE_H
#define REGFIX_LIB_DRIVER_REPLAYSTAGE_H

#include "regfix/Project/Project.h"
#include "regfix/Replay/Replayer.h"
#include "regfix/Select/FileSelection.h"

namespace regfix {

class ReplayStage {
public:
  struct FileTrials {
    Unit *U = nullptr;
    const Kernels *Measured = nullptr;
    std::vector<ReplayTrial> *Trials = nullptr;
  };

  ReplayStage(Project &Files, Replayer &Gpu, const Patch &Sources,
              unsigned Allowed)
      : Files(Files), Gpu(Gpu), Sources(Sources), Allowed(Allowed) {}

  /// Narrows \p Options to the kernels that deserve builds. For many \p Units
  /// it runs the command once to find them.
  Error focus(ArrayRef<Unit *> Units, SelectionOptions &Options);

  /// The user's own edit as a trial, if they gave one that \p U reads.
  Expected<std::vector<ReplayTrial>>
  trialsOfEdit(const Unit &U, const Kernels &Measured) const;

  /// Builds and replays the trials, and gives each its results.
  Error run(ArrayRef<FileTrials> All);

  /// As RebuildableFile::flawsOnLaunches().
  Expected<std::map<KernelId, std::string>> flaws(Unit &U,
                                                  const Edits &Changes);

  /// Ranks the kernels, and says what \p Made does to them.
  Error report(const Edits &Made, Report &To);

private:
  /// One kernel, without and with some edits.
  struct Pair {
    KernelId Id;
    KernelBuild Control, Edited;
  };
  using Pairs = std::vector<Pair>;

  Expected<Pairs> build(Unit &U, const Edits &Changes,
                        ArrayRef<ArgumentMap> Maps);
  Expected<std::shared_ptr<const Image>> imageOf(Unit &U,
                                                 const Architecture &Arch,
                                                 const Edits &Changes,
                                                 unsigned PatienceSeconds);
  Error buildBatch(Unit &U, ArrayRef<ReplayTrial *> Trials,
                   std::map<ReplayTrial *, Pairs> &Changed);
  std::vector<Replayed> resultsOf(const Pairs &Changed) const;
  Error answer(const Plan &Asked, const Unit &Any);

  Project &Files;
  Replayer &Gpu;
  const Patch &Sources;
  unsigned Allowed;
  Focus Kept;
  const Answer *Got = nullptr;
  std::vector<Unit *> Targets;
  std::vector<ReplayTrial> Judged;
  /// By replayName().
  std::map<std::string, Location> Places;

  std::mutex Lock;
  std::map<std::string, std::shared_ptr<const Image>> Images;
};

} // namespace regfix

#endif // REGFIX_LIB_DRIVER_REPLAYSTAGE_H
