//===- Answer.h - What came back from the GPU -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// An answer is what the replay library reports after it has run a plan.

#ifndef REGFIX_REPLAY_ANSWER_H
#define REGFIX_REPLAY_ANSWER_H

#include "regfix/Replay/Plan.h"

namespace regfix {

/// How a run left one allocation or variable otherwise than the reference did.
struct RegionDifference {
  uint64_t Region = 0;
  /// The symbol of a variable.
  std::string Name;
  /// Its size, and how many of its 4-byte words differ.
  uint64_t Bytes = 0, Words = 0;
  /// The first such word.
  uint64_t Offset = 0, Expected = 0, Found = 0;
  /// The same words are there in another order.
  bool Permuted = false;
  double FloatError = 0, DoubleError = 0;
  /// If the kernel's parameters give it a narrow format, FloatError is for
  /// that, and this is the largest error in units of the last place.
  const NarrowFormat *Format = nullptr;
  double Units = 0;

  bool operator==(const RegionDifference &) const = default;
};

struct ReplayRun {
  std::vector<RegionDifference> Differences;
  bool PrintsAlike = true;
};

/// What one build did at one sample.
struct SampledBuild {
  std::vector<ReplayRun> Runs;
  std::vector<uint64_t> Nanoseconds;
  /// "hang", "crowded" for a hang with too few resident blocks, "rule" where no
  /// rule tells its launch, or "fault" or "launch" and the driver's error.
  std::string Failure;
  bool IsFarSlower = false;
  /// The program sizes the grid by occupancy, and this build's is another.
  bool HasOtherGrid = false;
};

/// One launch at which the program was stopped.
struct SampledLaunch {
  std::string Kernel, Control;
  uint64_t Launch = 0;
  /// By digest; the program's own kernel is "program".
  std::map<std::string, SampledBuild> Builds;
  /// Its class of grids and blocks, and its number among the launches of that.
  std::string Shape;
  uint64_t OfShape = 0;
};

/// The words of regfix_report after a launch that has changed them.
struct ProbeReport {
  std::string Kernel;
  uint64_t Launch = 0;
  std::vector<uint64_t> Words;
};

struct Answer {
  struct ShapeTotal {
    uint64_t Launches = 0, Nanoseconds = 0;
  };
  struct Total {
    uint64_t Launches = 0, InGraphs = 0, Nanoseconds = 0;
    std::map<std::string, ShapeTotal> Shapes;
  };

  struct Usage {
    uint64_t Frame = 0, Registers = 0;
  };

  std::string PlanId, Device;
  /// By digest, as the driver counts; not in the answer to a timed plan.
  std::map<std::string, Usage> Figures;
  Focus Kept;
  /// Of all runs of the command, in order.
  std::vector<SampledLaunch> Samples;
  std::vector<ProbeReport> Reports;
  /// The rest is of the last run, by replayName().
  std::map<std::string, Total> Totals;
  /// The first reason for leaving a launch alone.
  std::map<std::string, std::string> Skipped;
  /// The kernels whose replays left memory in doubt. They have no samples.
  std::set<std::string> Withdrawn;

  unsigned Runs = 0, Processes = 0;
  int Status = 0;
  /// Of a run without the library, which follows one that fails.
  std::optional<int> StatusAlone;
  /// Of all runs together.
  uint64_t Seconds = 0;
  /// CUPTI's, if it did not start.
  std::string Error;

  /// The part of the GPU's time that the kernel \p Name took.
  double shareOf(const std::string &Name) const;
};

/// The line with which the answer to \p Asked starts.
std::string answerHeader(const Plan &Asked);

/// Reads the answers in \p Text, which came from \p Path.
Expected<std::vector<Answer>> parseAnswers(StringRef Text, StringRef Path);

} // namespace regfix

#endif // REGFIX_REPLAY_ANSWER_H
