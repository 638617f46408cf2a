//===- ReplayJudge.h - Evaluates patches on real launches -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This judge runs rebuilt kernels on the launches of the user's own program.

#ifndef REGFIX_LIB_DRIVER_REPLAYJUDGE_H
#define REGFIX_LIB_DRIVER_REPLAYJUDGE_H

#include "regfix/Project/Project.h"
#include "regfix/Replay/HostChanges.h"
#include "regfix/Replay/Replayer.h"
#include "regfix/Report/Report.h"
#include "regfix/Select/FileSelection.h"

namespace regfix {

/// A file as one version of the sources has it.
struct FileVersion {
  Project *Files = nullptr;
  /// Null if that version lacks the file.
  Unit *U = nullptr;
  Patch Sources;
};

/// Someone's edit, as the files that it reaches in the program's version and in
/// the other.
struct ForeignEdit {
  /// Completes "tried to".
  std::string Description;
  std::vector<std::pair<Unit *, FileVersion>> Files;
  std::map<std::string, Relaunch> Launches;
  /// The program has the edit already, and the other version is the old one.
  bool IsReversed = false;
  /// A kernel may be missing from the other version.
  bool MayRemoveKernels = false;
};

/// Each batch of a search runs the program. An answer knows a build by its
/// code, so batches after endSearch() learn from the answers whether their code
/// is one that was replayed.
class ReplayJudge : public Judge {
public:
  ReplayJudge(Project &Files, Replayer &Gpu, const Patch &Sources)
      : Files(Files), Gpu(Gpu), Sources(Sources) {}

  /// Narrows \p Options to the kernels that deserve builds. For many \p Units,
  /// or many kernels to tune, it runs the command once to find them.
  Error focus(ArrayRef<Unit *> Units, SelectionOptions &Options);

  /// Thread-safe after endSearch().
  Expected<std::vector<Evaluation>> evaluate(const Batch &Asked) override;
  std::optional<unsigned> maxBatches() const override {
    return Gpu.Options.runsHere() ? 3 : 1;
  }
  /// Runs the program for its kernels' times, if no batch has.
  Error endSearch(const Unit &Any);

  /// Replays what \p Change changes. Returns the names of the changed kernels
  /// that the program does not launch.
  Expected<std::set<std::string>> judge(const ForeignEdit &Change);

  /// Tells report() where the kernels \p Measured are.
  void locate(const Kernels &Measured);
  /// Ranks the kernels, and says what \p Made does to those of \p Units.
  Error report(ArrayRef<Unit *> Units, const Edits &Made, Report &To);

private:
  /// One kernel, without and with some edits.
  struct Pair {
    KernelId Id;
    /// The second has no code if the edits remove the kernel.
    KernelBuild Control, Edited;
  };
  using Pairs = std::vector<Pair>;

  Expected<Pairs> pairUp(Unit &U, const FileVersion &Other,
                         ArrayRef<ArgumentMap> Maps,
                         const std::map<std::string, Relaunch> &Launches,
                         bool MayRemove = false);
  Expected<Pairs> build(Unit &U, Edits Changes, ArrayRef<ArgumentMap> Maps);
  /// A trial on its way to an evaluation.
  struct Pending {
    const Trial *Asked = nullptr;
    Pairs Changed;
    std::string Problem;
  };
  Error buildTogether(ArrayRef<Pending *> Pack);
  Error run(ArrayRef<Pending> All, const Unit &Any);
  std::vector<KernelRun> resultsOf(const Pairs &Changed) const;
  size_t tunableKernels(ArrayRef<Unit *> Units);
  Error answer(const Plan &Asked, const Unit &Any);

  Project &Files;
  Replayer &Gpu;
  const Patch &Sources;
  Focus Kept;
  /// The last, and those with replays.
  const Answer *Got = nullptr;
  std::vector<const Answer *> Replayed;
  bool HasEnded = false;
  /// By identity, the fixes that were tried and edit nothing but launches.
  std::map<std::string, Fix> LaunchFixes;
  std::map<std::string, Location> Places;
  /// The answer was given for another plan, and says nothing of this one.
  bool IsForeign = false;
  std::vector<EvaluatedTrial> Judged;
};

} // namespace regfix

#endif // REGFIX_LIB_DRIVER_REPLAYJUDGE_H
