//===- ReplayFindings.h - What a replay adds to a report ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This adds a replay's times, and errors for changed results, to a report.

#ifndef REGFIX_REPORT_REPLAYFINDINGS_H
#define REGFIX_REPORT_REPLAYFINDINGS_H

#include "regfix/Report/Report.h"

namespace regfix {

/// Orders the outcomes of \p To by their kernels' time, and puts an error in
/// front of them for each kernel whose result a fix changes.
void addReplay(ReplayReport Summary, Report &To);

} // namespace regfix

#endif // REGFIX_REPORT_REPLAYFINDINGS_H
