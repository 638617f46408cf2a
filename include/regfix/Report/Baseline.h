//===- Baseline.h - A ratchet on the figures of kernels -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A baseline records each kernel's figures, so that CI can fail on growth.

#ifndef REGFIX_REPORT_BASELINE_H
#define REGFIX_REPORT_BASELINE_H

#include "regfix/Core/OutputFile.h"
#include "regfix/Report/Compare.h"

namespace regfix {

/// The figures that a project has accepted. A kernel that is not listed may
/// have no frame and no spills.
struct Baseline {
  std::string Path;
  /// It holds the figures that it records. Its files are absolute.
  KernelTable Accepted = {.Recorded = StackFigures, .ListsOnlyFrames = true};
  /// It lists the frames that functors cause in Thrust and CUB too. One from an
  /// earlier release does not, and so does not judge them.
  bool CoversFunctors = false;
};

Expected<Baseline> readBaseline(StringRef Path);
/// The same, but empty if there is none yet. Fails on a file that an update
/// must not replace.
Expected<Baseline> baselineToUpdate(StringRef Path);
Error writeBaseline(const Baseline &Record);

/// Takes over the figures of the files and architectures in \p Now, and forgets
/// files that are gone. All other entries stay. From now on it holds \p Held
/// too.
Error updateBaseline(Baseline &Record, const KernelTable &Now, FigureSet Held);

/// Holds \p Now against \p Record, and adds the errors and remarks to \p To.
/// With \p IsBuilt, files that it does not list at all are its own under
/// another name, as those of the next release are.
KernelComparison checkBaseline(Baseline Record, KernelTable Now, Gate Limits,
                               bool IsBuilt, Report &To);

} // namespace regfix

#endif // REGFIX_REPORT_BASELINE_H
