//===- Verdicts.h - Reads an answer for result and for time ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These decide from an answer whether a build kept the result, and its speed.

#ifndef REGFIX_REPLAY_VERDICTS_H
#define REGFIX_REPLAY_VERDICTS_H

#include "regfix/Evaluate/KernelRun.h"
#include "regfix/Replay/Answer.h"

namespace regfix {

struct SampleVerdict {
  Agreement Result = Agreement::Same;
  std::string Detail;
  /// As in KernelRun.
  double Error = 0, Units = 0;
};

/// How the build \p Digest compares with the reference at \p Sample; nothing if
/// it had no turn. Relative errors up to \p Tolerance count as rounding,
/// and so do the few units that a narrow format allows.
std::optional<SampleVerdict> judgeSample(const SampledLaunch &Sample,
                                         const KernelCode &Control,
                                         const std::string &Digest,
                                         double Tolerance);

/// The samples of \p Got at which \p Control was the control.
std::vector<const SampledLaunch *> samplesOf(const Answer &Got,
                                             const KernelCode &Control);

/// Why no launch of a kernel that the program runs was compared.
std::string whyNotReplayed(const Answer &Got, const KernelCode &Control);

/// The same over all samples, with the time.
KernelRun judgeRun(const Answer &Got, const KernelCode &Control,
                   const std::string &Digest, double Tolerance);

} // namespace regfix

#endif // REGFIX_REPLAY_VERDICTS_H
