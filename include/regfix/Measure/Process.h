//===- Process.h - Child processes and scratch folders --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These start and end child processes, and give them temporary folders.

#ifndef REGFIX_MEASURE_PROCESS_H
#define REGFIX_MEASURE_PROCESS_H

#include "regfix/Core/Support.h"
#include <atomic>
#include <chrono>
#include <functional>

namespace regfix {

struct Invocation {
  /// The first is the program's path. No shell sees them.
  Strings Arguments;
  /// Empty for the current folder.
  std::string Directory;
  /// NAME=VALUE to set, NAME to unset.
  Strings Environment;
  unsigned TimeoutSeconds = 0;
  /// Told the program's process group when it starts, and 0 when it is gone.
  std::function<void(int Group)> OnGroup;
  /// If given, the program is killed once this is set.
  const std::atomic<bool> *Cancelled = nullptr;
  /// It gets SIGTERM and a moment before it is killed, to take back a job.
  bool EndsGently = false;
  /// If given, standard output goes into this new file, and so stays apart from
  /// standard error.
  std::string OutputFile;
};

struct ProcessResult {
  bool Succeeded = false;
  /// "exit status 1", or the name of a signal.
  std::string Ending;
  /// Standard output and standard error together.
  std::string Output;
  double Seconds = 0;
};

class OutOfTime : public llvm::ErrorInfo<OutOfTime, llvm::StringError> {
public:
  explicit OutOfTime(const Twine &Message)
      : ErrorInfo(Message, llvm::inconvertibleErrorCode()) {}

  static inline char ID; // NOLINT(readability-identifier-naming)
};

/// Fails if the program cannot start, or with OutOfTime; then it is killed
/// with all that it started.
Expected<ProcessResult> runProcess(const Invocation &What);

/// The NAME=VALUE settings with which \p What starts.
Strings environmentFor(const Invocation &What);

/// From \p When on, runProcess() kills what runs and starts nothing.
void setDeadline(std::chrono::steady_clock::time_point When);
std::chrono::steady_clock::time_point deadline();
/// Without a deadline, this is centuries.
std::chrono::steady_clock::duration timeToDeadline();
inline bool isPastDeadline() { return timeToDeadline().count() <= 0; }

/// A temporary folder that lasts as long as this object.
class ScratchDirectory {
public:
  /// In \p Parent if that is given and can be written to. Its name ends in
  /// \p Suffix if that is given and still free.
  static Expected<ScratchDirectory> create(StringRef Parent = "",
                                           StringRef Suffix = "");
  ScratchDirectory(ScratchDirectory &&Other) noexcept
      : Path(std::exchange(Other.Path, {})) {}
  ~ScratchDirectory();

  const std::string &path() const { return Path; }

private:
  explicit ScratchDirectory(std::string Path) : Path(std::move(Path)) {}
  std::string Path;
};

/// From now on Ctrl-C, SIGTERM and SIGHUP kill the children, remove the scratch
/// folders and then end the process. Call it before any thread starts.
void handleInterrupts();

/// From now on, running out of memory or threads and LLVM's fatal errors do the
/// same, print their cause and exit with \p Status.
void handleFatalErrors(int Status);

/// Sets one more thing to do on an interrupt, once the children are gone.
void onInterrupt(std::function<void()> Action);

} // namespace regfix

#endif // REGFIX_MEASURE_PROCESS_H
