//===- Baseline.h - A ratchet on frames and spills ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A baseline records each kernel's frame and spills, so CI can fail on growth.

#ifndef REGFIX_REPORT_BASELINE_H
#define REGFIX_REPORT_BASELINE_H

#include "regfix/Core/OutputFile.h"
#include "regfix/Report/Report.h"

namespace regfix {

/// The name under which growth is reported.
constexpr StringRef BaselineCheck = "regfix-baseline";

/// How far a figure may grow.
struct Tolerance {
  unsigned Amount = 0;
  bool IsPercent = false;

  /// Reads "16", in bytes, or "10%".
  static Expected<Tolerance> parse(StringRef Text);
  bool allows(unsigned Was, unsigned Is) const;
};

/// The frames and spills that a project has accepted. A kernel that is not
/// listed may have none.
struct Baseline {
  struct Entry {
    /// The compiled file, relative to the baseline's folder.
    std::string File;
    std::string Kernel, Arch;
    unsigned Frame = 0, Spills = 0;
    /// Bytes by variable or cause, so that growth can be blamed.
    std::map<std::string, unsigned> Slots;
  };

  std::string Path;
  std::string Toolkit;
  std::vector<Entry> Entries;
  /// If it was measured at a commit and is no file, the name of that.
  std::string Revision;
  /// It lists the frames that functors cause in Thrust and CUB too. One from an
  /// earlier release does not, and so does not judge them.
  bool CoversFunctors = false;
};

/// The same, but empty if there is none yet. Fails on a file that an update
/// must not replace.
Expected<Baseline> baselineToUpdate(StringRef Path);
Expected<Baseline> readBaseline(StringRef Path);
Error writeBaseline(const Baseline &Accepted);

/// Takes over the figures of the files and architectures in \p Measured, and
/// forgets files that are gone. All other entries stay.
Error updateBaseline(Baseline &Accepted, const Report &Measured);

struct BaselineVerdict {
  /// One error for each kernel that grew.
  std::vector<Outcome> Growth;
  std::vector<Note> Remarks;
};

BaselineVerdict checkBaseline(const Baseline &Accepted, const Report &Measured,
                              Tolerance Slack);

} // namespace regfix

#endif // REGFIX_REPORT_BASELINE_H
