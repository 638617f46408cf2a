//===- Compare.h - A run beside an earlier report -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// --compare prints this run's figures beside those of an earlier JSON report.

#ifndef REGFIX_REPORT_COMPARE_H
#define REGFIX_REPORT_COMPARE_H

#include "regfix/Report/Report.h"
#include "llvm/Support/raw_ostream.h"

namespace regfix {

/// What a comparison needs of a report.
struct KernelTable {
  struct Row {
    std::string Name, Symbol, Arch;
    /// The compiled file.
    std::string Unit;
    Figures Cost;
    bool IsLibrary = false;
  };

  std::string Toolkit;
  std::vector<Row> Rows;
};

/// Reads what printJson() wrote. Here and below, fixes that were written count.
Expected<KernelTable> readKernelTable(StringRef Path);
KernelTable kernelTableOf(const Report &R);

/// Frame, spills and registers side by side, changed kernels first.
void printComparison(const KernelTable &Before, const KernelTable &After,
                     bool AsMarkdown, llvm::raw_ostream &Out);

} // namespace regfix

#endif // REGFIX_REPORT_COMPARE_H
