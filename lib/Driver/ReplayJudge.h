//===- ReplayJudge.h - Evaluates patches on real launches -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This judge runs rebuilt kernels on the launches of the user's own program.

#ifndef REGFIX_LIB_DRIVER_REPLAYJUDGE_H
#define REGFIX_LIB_DRIVER_REPLAYJUDGE_H

#include "regfix/Project/Project.h"
#include "regfix/Replay/Replayer.h"
#include "regfix/Report/Report.h"
#include "regfix/Select/FileSelection.h"

namespace regfix {

/// The first batch runs the program. An answer knows a build by its code, so
/// later batches learn from it whether their code is one that was replayed.
class ReplayJudge : public Judge {
public:
  ReplayJudge(Project &Files, Replayer &Gpu, const Patch &Sources)
      : Files(Files), Gpu(Gpu), Sources(Sources) {}

  /// Narrows \p Options to the kernels that deserve builds. For many \p Units,
  /// or many kernels to tune, it runs the command once to find them.
  Error focus(ArrayRef<Unit *> Units, SelectionOptions &Options);

  /// Thread-safe once the program has run.
  Expected<std::vector<Evaluation>> evaluate(const Batch &Asked) override;
  std::optional<unsigned> maxBatches() const override { return 1; }
  /// Runs the program for its kernels' times, if no batch has.
  Error ensureRun(const Unit &Any) {
    return HasRun ? Error::success() : run({}, Any);
  }

  /// Ranks the kernels, and says what \p Made does to those of \p Units.
  Error report(ArrayRef<Unit *> Units, const Edits &Made, Report &To);

private:
  /// One kernel, without and with some edits.
  struct Pair {
    KernelId Id;
    KernelBuild Control, Edited;
  };
  using Pairs = std::vector<Pair>;

  Expected<Pairs> build(Unit &U, const Edits &Changes,
                        ArrayRef<ArgumentMap> Maps);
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
  const Answer *Got = nullptr;
  bool HasRun = false;
  /// The answer was given for another plan, and says nothing of this one.
  bool IsForeign = false;
  std::vector<EvaluatedTrial> Judged;
};

} // namespace regfix

#endif // REGFIX_LIB_DRIVER_REPLAYJUDGE_H
