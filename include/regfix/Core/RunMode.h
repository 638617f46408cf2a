//===- RunMode.h - What a run does ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The command line chooses one mode, and each stage asks it what to do.

#ifndef REGFIX_CORE_RUNMODE_H
#define REGFIX_CORE_RUNMODE_H

#include <cstdint>

namespace regfix {

enum class RunMode : uint8_t {
  /// --lint: shows what an editor would, without nvcc.
  Lint,
  /// --no-measure: takes every sound fix, without nvcc.
  Unmeasured,
  /// --explain-only: measures, and tries no fix.
  Explain,
  /// Keeps the fixes that the compiler's figures favour.
  Rebuild,
  /// --replay: keeps the fixes that the program's own launches favour.
  Replay,
  /// --replay-edit: judges the user's own edit on those launches.
  ReplayEdit,
  /// --isolate: looks for the line that goes wrong when it is optimised.
  Isolate,
};

inline bool isMeasured(RunMode Mode) { return Mode >= RunMode::Explain; }
inline bool needsGpu(RunMode Mode) { return Mode >= RunMode::Replay; }
inline bool timesLaunches(RunMode Mode) {
  return Mode == RunMode::Replay || Mode == RunMode::ReplayEdit;
}
inline bool triesFixes(RunMode Mode) {
  return Mode != RunMode::Explain && Mode != RunMode::ReplayEdit;
}

} // namespace regfix

#endif // REGFIX_CORE_RUNMODE_H
