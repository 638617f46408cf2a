//===- Progress.h - How far a stage has come ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This tells the user how many files are done, and how long the rest will take.

#ifndef REGFIX_CORE_PROGRESS_H
#define REGFIX_CORE_PROGRESS_H

#include "regfix/Core/Support.h"
#include <chrono>
#include <mutex>

namespace regfix {

/// Gets a line such as "[3/40] nep.cu, about 5 min left"; an empty one when a
/// stage is over. It has to be thread-safe.
using ProgressSink = std::function<void(StringRef Line)>;

/// Thread-safe.
class ProgressMeter {
public:
  /// \p Stage goes in front of each line. \p Sink may be empty.
  ProgressMeter(const ProgressSink &Sink, std::string Stage, size_t Total)
      : Sink(Sink), Stage(std::move(Stage)), Total(Total) {}

  void finished(StringRef File);

private:
  const ProgressSink &Sink;
  std::string Stage;
  size_t Total, Done = 0;
  std::chrono::steady_clock::time_point Start =
      std::chrono::steady_clock::now();
  std::mutex Lock;
};

} // namespace regfix

#endif // REGFIX_CORE_PROGRESS_H
