//===- KernelReports.h - What is said of a file as it was measured --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These add the warnings about a file's frames and registers to the report.

#ifndef REGFIX_LIB_DRIVER_KERNELREPORTS_H
#define REGFIX_LIB_DRIVER_KERNELREPORTS_H

#include "regfix/Project/AnalyseFile.h"
#include "regfix/Report/ReportBuilder.h"

namespace regfix {

/// Adds the kernels of \p U, with the findings on their frames and registers.
/// Returns the handle for ReportBuilder::setRebuilt().
size_t reportKernels(const Unit &U, const Kernels &Measured,
                     bool ShowLibraryKernels, const Patch &Unedited,
                     ReportBuilder &To);

/// By kernel, the notes that name a setting which withholds a fix for its
/// frame.
using WithheldFixes = std::map<KernelId, std::vector<Note>>;
WithheldFixes withheldFixes(const FileAnalysis &Analysed, Unit &U,
                            Project &Files, const Patch &Sources);

/// Builds the kernels whose peak lies in one branch without that branch, and
/// returns a note for each that gains by it.
std::map<KernelId, Note> tryWithoutBranches(const Kernels &Measured, Unit &U,
                                            Project &Files,
                                            const Patch &Sources);

} // namespace regfix

#endif // REGFIX_LIB_DRIVER_KERNELREPORTS_H
