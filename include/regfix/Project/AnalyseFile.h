//===- AnalyseFile.h - Joins the parse and the build ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This parses and builds one file, and joins what the two have found.

#ifndef REGFIX_PROJECT_ANALYSEFILE_H
#define REGFIX_PROJECT_ANALYSEFILE_H

#include "regfix/Frame/FileAnalysis.h"
#include "regfix/Project/Project.h"

namespace regfix {

/// Parses and measures \p U side by side, names the slots of its kernels, and
/// lists each finding that is not silenced once. With \p ProvesAhead, the wait
/// for the build goes into what any fix will need.
Expected<FileAnalysis> analyseFile(Unit &U, Project &Files,
                                   const Patch &Sources,
                                   bool ProvesAhead = false);

/// The NOLINT comment or the header filter that keeps \p Check from \p Where;
/// empty if there is none.
std::string whySilenced(StringRef Check, const Location &Where, const Unit &U,
                        const Patch &Sources);

/// The findings whose fixes the default settings would offer, and those of \p U
/// do not. Each has the setting as its refusal. This parses the file again if a
/// check is off or has an option set.
std::vector<Finding> withheldFindings(const FileAnalysis &Analysed, Unit &U,
                                      Project &Files, const Patch &Sources);

/// Whether \p Check is to say nothing of the figures of \p K.
bool isSilenced(StringRef Check, const Kernel &K, const Unit &U,
                const Patch &Sources);

/// Whether \p K is from CUB, Thrust or another library.
bool isLibraryKernel(const Kernel &K, const Unit &U);

} // namespace regfix

#endif // REGFIX_PROJECT_ANALYSEFILE_H
