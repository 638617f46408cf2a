//===- ShortReport.h - One warning for one problem ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This cuts a report down to what a person can act on.

#ifndef REGFIX_LIB_REPORT_SHORTREPORT_H
#define REGFIX_LIB_REPORT_SHORTREPORT_H

#include "regfix/Report/Formats.h"

namespace regfix {

struct ShortReport {
  /// All that is said of one kernel has become notes of one outcome.
  std::vector<Outcome> Outcomes;
  /// A sentence on what was left out; empty if nothing was.
  std::string Rest;
};

/// The findings of the checks that \p Named spells out stay as they are.
ShortReport shorten(const Report &R, StringRef Named);

/// The notes that say what the fix of \p O is, and what it relies on.
Strings describeFix(const Outcome &O, const Report &R);

} // namespace regfix

#endif // REGFIX_LIB_REPORT_SHORTREPORT_H
