//===- Formats.h - A report for people and for programs -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These print a report as text, SARIF, a patch, YAML or a chart.

#ifndef REGFIX_REPORT_FORMATS_H
#define REGFIX_REPORT_FORMATS_H

#include "regfix/Core/OutputFile.h"
#include "regfix/Report/Report.h"
#include "llvm/Support/raw_ostream.h"

namespace regfix {

/// How much the text says.
struct TextDetail {
  /// Every finding, with all its notes.
  bool IsFull = true;
  /// Otherwise that holds only for the checks whose names this spells out.
  std::string Named;
};

/// Findings in compiler format, then a summary.
void printText(const Report &R, llvm::raw_ostream &Out,
               const TextDetail &Detail = {});

/// The kernels that take the most time, and what the fixes do to them.
void printKernelTimes(const ReplayReport &R, bool AsMarkdown,
                      llvm::raw_ostream &Out);

extern const OutputKind ChartKind;
/// The same as bars, in SVG.
Error writeChart(const ReplayReport &R, StringRef Path);

struct RuleDescription {
  StringRef Summary, Help;
};

/// SARIF 2.1.0, with paths relative to \p Root where they lie in it. \p Rules
/// describes each check.
void printSarif(const Report &R,
                const std::map<StringRef, RuleDescription> &Rules,
                StringRef Root, llvm::raw_ostream &Out);

extern const OutputKind ExportedFixesKind;
/// The findings and accepted fixes as YAML for clang-apply-replacements.
Error exportFixes(const Report &R, StringRef Path);

/// A patch for `git apply`, with paths relative to \p Root.
void printDiff(const Patch &Changes, StringRef Root, llvm::raw_ostream &Out);

/// "file:line:column", relative to the current folder where it lies in it.
std::string displayLocation(const Location &Where);

/// "frame 272 -> 0 B, registers 32 -> 16", and whatever else changed.
std::string describeChange(const Comparison &C);

} // namespace regfix

#endif // REGFIX_REPORT_FORMATS_H
