//===- MeasureFiles.h - Measures files while there is time ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This shares the time to a deadline, so that a slow file cannot take it all.

#ifndef REGFIX_LIB_DRIVER_MEASUREFILES_H
#define REGFIX_LIB_DRIVER_MEASUREFILES_H

#include "regfix/Project/AnalyseFile.h"

namespace regfix {

struct FileToMeasure {
  Project *Files = nullptr;
  Unit *U = nullptr;
  /// One of the two is set once it is done.
  std::optional<FileAnalysis> Analysed;
  std::string Problem;

  bool isDone() const { return Analysed || !Problem.empty(); }
};

/// Measures some of the files of \p All that are not done. It cuts builds off
/// when half of the time to the deadline is gone and other files wait, or with
/// \p LeavesTime their trials. A file that was cut off, also in an earlier run,
/// comes after all others.
void measureSome(llvm::MutableArrayRef<FileToMeasure> All, bool LeavesTime,
                 const ProgressSink &Progress);

/// Repeats that until all are done, or the deadline is past.
void measureAll(llvm::MutableArrayRef<FileToMeasure> All,
                const ProgressSink &Progress);

} // namespace regfix

#endif // REGFIX_LIB_DRIVER_MEASUREFILES_H
