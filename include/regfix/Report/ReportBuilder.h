//===- ReportBuilder.h - Merges files and rounds --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This collects the findings of all files, drops repeats and sorts the rest.

#ifndef REGFIX_REPORT_REPORTBUILDER_H
#define REGFIX_REPORT_REPORTBUILDER_H

#include "regfix/Report/Report.h"

namespace regfix {

/// Collects what each file of each round found, says it once, and orders it.
class ReportBuilder {
public:
  explicit ReportBuilder(Report &Result) : Result(Result) {}

  /// Adds the kernels of one compile command, as they are without any fix.
  /// Returns the handle for setRebuilt().
  size_t addKernels(const std::string &File,
                    std::vector<KernelOutcome> Unedited, StringRef Toolkit);
  void setRebuilt(size_t Handle, const Kernels &Rebuilt);

  /// \p Seen is the text that \p O refers to.
  void addOutcome(Outcome O, const Patch &Seen);
  /// Does nothing unless the frame of \p Kernel is among the outcomes.
  void addFrameNote(const KernelId &Kernel, const Note &Added);
  /// Puts advice that a build has borne out into the finding on the registers
  /// of \p Kernel, if there is one.
  void addTriedAdvice(const KernelId &Kernel, const Note &Advice);
  void addRemark(const Note &Remark);

  /// Ranks the outcomes and hands them to the report.
  void finish();

private:
  Report &Result;
  /// By check, place and, for the figures of a kernel, message.
  std::map<std::tuple<std::string, Location, std::string>, Outcome> Outcomes;
  /// By handle, where the kernels start in the report, and those kernels.
  std::vector<std::pair<size_t, Kernels>> Original;
};

} // namespace regfix

#endif // REGFIX_REPORT_REPORTBUILDER_H
