//===- Goals.h - The findings that are worth a rebuild --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_SELECT_GOALS_H
#define REGFIX_SELECT_GOALS_H

#include "regfix/Core/Report.h"

namespace regfix {

/// A fix, with the finding that offers it.
struct Candidate {
  const Finding *From = nullptr;
  Fix Change;

  bool conflictsWith(const Candidate &Other) const {
    return conflict(Change, From->Check, Other.Change, Other.From->Check);
  }
};
using Candidates = std::vector<const Candidate *>;

Edits editsOf(const Candidates &Set);

/// One cost, with the fixes that might each remove it.
struct Goal {
  /// In the order in which to try them.
  std::vector<Candidate> Alternatives;
  KernelIds Kernels;
  Symptom Shows = Symptom::None;
  /// The bytes that its slots take, summed over kernels and architectures.
  uint64_t Bytes = 0;
  /// It has no measured cost, so at best it is a clean-up.
  bool Neutral = false;
};

/// The bytes of \p All that \p Found accounts for; nothing if the measurement
/// does not bear it out.
std::optional<uint64_t> measuredCost(const Finding &Found, const Kernels &All);

/// Whether the registers that \p Change allows are more than a kernel of \p
/// Found has, if it sets a cap.
bool raisesCap(const Fix &Change, const Finding &Found, const Kernels &All);

/// Those of \p Set whose objects are still in \p New, the rebuild of \p Old.
/// A rebuild's slots have no names, so they are told apart by their sizes.
Candidates ineffective(const Candidates &Set, const Kernel &Old,
                       const Kernel &New);

/// Why moving the object of \p Found to shared memory must lose, whatever other
/// \p Fixable objects go with it; empty if it may win.
std::string futilityOfSharing(const Finding &Found,
                              ArrayRef<const Finding *> Fixable,
                              const Kernels &All);

/// \p Change without the steps whose accesses the compiler already resolves.
Fix trimmed(Fix Change, const Finding &Found, const Kernels &All);

} // namespace regfix

#endif // REGFIX_SELECT_GOALS_H
