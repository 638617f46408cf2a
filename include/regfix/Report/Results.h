//===- Results.h - A report, and what goes with it ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This joins a run's report with its comparison, and with what built files add.

#ifndef REGFIX_REPORT_RESULTS_H
#define REGFIX_REPORT_RESULTS_H

#include "regfix/Report/Compare.h"

namespace regfix {

/// What only a kernel of a built file has.
struct BuiltDetails {
  /// Within the archive or the wheel; empty for a plain file.
  std::string Member;
  /// The driver's part of the shared memory, where the file counts it.
  unsigned ReservedShared = 0;
  bool KnowsSpills = true;
};

struct Results {
  Report Main;
  /// That of --compare, or else that of the gate.
  std::optional<KernelComparison> Compared;
  /// What a comparison cannot tell. The report says it too.
  std::vector<Note> Unchecked;
  /// For built files, one for each kernel of the report.
  std::optional<std::vector<BuiltDetails>> Built;
  /// For those, what to run on their sources.
  std::string Advice;
};

void printJson(const Results &All, llvm::raw_ostream &Out);

/// A comment for a reviewer: what changed, and what was not measured.
void printComment(const Results &All, llvm::raw_ostream &Out);

/// The kernels of built files, the largest frames first.
void printListing(const Results &All, bool AsMarkdown, llvm::raw_ostream &Out);

} // namespace regfix

#endif // REGFIX_REPORT_RESULTS_H
