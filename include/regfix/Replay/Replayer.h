//===- Replayer.h - Gets a plan answered, here or elsewhere ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This runs the user's command under a plan, or exports that for another GPU.

#ifndef REGFIX_REPLAY_REPLAYER_H
#define REGFIX_REPLAY_REPLAYER_H

#include "regfix/Replay/Answer.h"

#include <deque>

namespace regfix {

struct ReplayOptions {
  /// For `sh -c`, in the current folder. May be empty for a GPU elsewhere.
  std::string Command;
  /// The two halves for a GPU elsewhere; empty where not given.
  std::string ExportFolder, ResultsFile;
  /// Of the GPU, as in architectureNumber(); 0 to find out.
  unsigned Arch = 0;
  /// For replays, beyond their share of the program's own time.
  unsigned BudgetSeconds = 4;
  /// The largest relative error that counts as rounding.
  double Tolerance = 1e-4;
  /// For the command; 0 for any.
  unsigned TimeoutSeconds = 600;
  /// A file and an edited copy of it, to judge in place of any fix.
  std::string EditedFile, EditedCopy;

  bool runsHere() const { return ExportFolder.empty() && ResultsFile.empty(); }
  bool isWanted() const { return !Command.empty() || !runsHere(); }
};

/// A plan was written for a GPU elsewhere, and the work ends until its answer
/// is there.
class AnswerPending : public llvm::ErrorInfo<AnswerPending, llvm::StringError> {
public:
  AnswerPending() : ErrorInfo("pending", llvm::inconvertibleErrorCode()) {}

  static inline char ID; // NOLINT(readability-identifier-naming)
};

class Replayer {
public:
  /// Fails at once on a bad results file or export folder.
  static Expected<Replayer> create(ReplayOptions Options, Executor &Runner,
                                   Cache &Results);

  /// Those of \p Command's that the GPU may use: one, if the GPU is known.
  std::vector<const Architecture *>
  architecturesOf(const NvccCommand &Command) const;

  /// The last answer in the results file; null without one.
  const Answer *lastGiven() const {
    return Options.ResultsFile.empty() ? nullptr : &Answers.back();
  }

  /// The answer to \p Asked: from the results file, or by running the command.
  /// Otherwise it exports the plan and fails with AnswerPending.
  Expected<const Answer *> ask(const Plan &Asked, const NvccCommand &Command,
                               const Toolchain &Tools);

  /// Writes a folder that answers \p Asked wherever its script is run.
  Error writeFolder(StringRef Folder, const Plan &Asked,
                    const NvccCommand &Command, const Toolchain &Tools,
                    ArrayRef<InputFile> Extra = {});

  /// Of the command, for the answers given out so far.
  unsigned runs() const { return Runs; }
  /// The end of what the command printed last.
  const std::string &output() const { return Output; }

  const ReplayOptions Options;

private:
  Replayer(ReplayOptions Options, Executor &Runner, Cache &Results)
      : Options(std::move(Options)), Runner(Runner), Results(Results) {}

  Error runHere(const Plan &Asked, const NvccCommand &Command,
                const Toolchain &Tools);

  Executor &Runner;
  Cache &Results;
  unsigned Arch = 0, Runs = 0;
  std::deque<Answer> Answers;
  std::string GivenText, Output;
};

/// Fails unless the command of \p Got has started and has used CUDA.
Error checkAnswer(const Answer &Got, StringRef Output);

} // namespace regfix

#endif // REGFIX_REPLAY_REPLAYER_H
