//===- Judge.h - Evaluates patches ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A judge says what a patch does to each kernel: to its figures, its result or
// its time. The compiler, a replay and the user's command are judges.

#ifndef REGFIX_EVALUATE_JUDGE_H
#define REGFIX_EVALUATE_JUDGE_H

#include "regfix/Core/Kernel.h"
#include "regfix/Evaluate/KernelRun.h"

namespace regfix {

/// A patch to evaluate.
struct Trial {
  /// They refer to the text that the judge was made for.
  Edits Changes;
  /// The kernels that the question is about, and the index of their entry in
  /// the compile database.
  KernelIds Kernels;
  size_t Unit = 0;

  /// The fixes that it is made of, by identity; none for the user's own edit.
  std::set<std::string> Fixes;
  std::string Description;
  Location Where;
  std::vector<ArgumentMap> Arguments;
  /// Those of its fixes that edit nothing but launches.
  std::vector<Fix> LaunchFixes;
  unsigned Needs = AllowNothing;
};

/// What a judge found of a trial. Each fills in the parts that it can.
struct Evaluation {
  /// Why there is nothing else to say, such as a compile error.
  std::string Problem;
  /// The figures of the trial's kernels, each under the ID that it had before.
  Kernels Rebuilt;
  /// The result and the time of those that ran with other code than before.
  std::vector<KernelRun> Runs;
};

struct EvaluatedTrial {
  Trial Asked;
  Evaluation Answer;
};

/// Trials that do not depend on each other's answers.
struct Batch {
  std::vector<Trial> Trials;
  /// Hints, with which a judge may save later work: edits that are decided
  /// already, and the trials that will follow if these lose.
  Edits Settled;
  std::vector<Trial> Likely;
};

class Judge {
public:
  virtual ~Judge() = default;

  /// One evaluation for each trial. An error ends the run.
  virtual Expected<std::vector<Evaluation>> evaluate(const Batch &Asked) = 0;
  Expected<Evaluation> evaluateOne(const Trial &Asked) {
    auto All = evaluate({{Asked}});
    return All ? Expected<Evaluation>(std::move(All->front()))
               : All.takeError();
  }

  /// For a judge that is slow to reach, such as a GPU elsewhere: how many
  /// batches a search may send. The first has all that the search may need, and
  /// each later one combines what has gained.
  virtual std::optional<unsigned> maxBatches() const { return std::nullopt; }
  /// What \p Asked counts towards the limit of a search.
  virtual double cost(const Trial &Asked) const { return 1; }
};

} // namespace regfix

#endif // REGFIX_EVALUATE_JUDGE_H
