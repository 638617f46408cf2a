//===- Timers.h - Times a command, or its kernels -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These time a command by the wall clock, or its kernels with a profiler.

#ifndef REGFIX_TIMING_TIMERS_H
#define REGFIX_TIMING_TIMERS_H

#include "regfix/Evaluate/KernelRun.h"
#include "regfix/Measure/Process.h"
#include <map>

namespace regfix {

enum class Timer : uint8_t { Auto, Nsys, Ncu, Wall };

/// "nsys", "ncu" or "wall time".
StringRef timerName(Timer Clock);
bool isInstalled(Timer Clock);

/// Seconds in one run, by the kernel's name without its parameters, which a fix
/// may change. Wall time has the empty name.
using Times = std::map<std::string, double>;
/// The same for several runs.
using Series = std::map<std::string, std::vector<double>>;

/// Runs \p What. Fails if it does, or if a profiler sees no kernel.
Expected<Times> timeProcess(Invocation What, Timer Clock);

/// Adds up the rows of the CSV table that ncu or nsys prints.
Times parseKernelTimes(StringRef Table);

/// The order statistics of at least one sample.
struct Spread {
  explicit Spread(std::vector<double> Samples);

  /// How much faster these runs were than \p Base, at a resolution that allows
  /// for how much both vary.
  Speedup speedupOver(const Spread &Base) const;
  /// "1.2 ms (1.1 to 1.4)".
  std::string text() const;

  double Fastest, Median, Slowest;
  /// The interquartile range, which one disturbed run does not widen.
  double Noise;
};

} // namespace regfix

#endif // REGFIX_TIMING_TIMERS_H
