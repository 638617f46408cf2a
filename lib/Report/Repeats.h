//===- Repeats.h - Findings that say the same -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This folds findings that say the same into one, to keep the text short.

#ifndef REGFIX_LIB_REPORT_REPEATS_H
#define REGFIX_LIB_REPORT_REPEATS_H

#include "regfix/Report/Report.h"

namespace regfix {

/// An outcome to show in full, and the others that it stands for.
struct FoldedOutcome {
  const Outcome *First = nullptr;
  std::vector<const Outcome *> Repeats;

  /// Names the repeats; empty if there are none.
  std::string describeRepeats() const;
};

/// Those of \p Outcomes that have an effect, in their order. Those with
/// different fixes are never folded.
std::vector<FoldedOutcome> foldRepeats(ArrayRef<Outcome> Outcomes,
                                       RunMode Mode);

} // namespace regfix

#endif // REGFIX_LIB_REPORT_REPEATS_H
