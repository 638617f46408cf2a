//===- AnalyseFile.h - Joins the parse and the build ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_PROJECT_ANALYSEFILE_H
#define REGFIX_PROJECT_ANALYSEFILE_H

#include "regfix/Core/Report.h"
#include "regfix/Project/Project.h"

namespace regfix {

/// Parses and measures \p U side by side, names the slots of its kernels, and
/// lists each finding that is not silenced once. With \p ProvesAhead, the wait
/// for the build goes into what any fix will need.
Expected<FileAnalysis> analyseFile(Unit &U, Project &Files,
                                   const Patch &Sources,
                                   bool ProvesAhead = false);

/// Whether a NOLINT comment or the header filter keeps \p Check from \p Where.
bool isSilenced(StringRef Check, const Location &Where, const Unit &U,
                const Patch &Sources);

/// Whether \p K is from CUB, Thrust or another library.
bool isLibraryKernel(const Kernel &K, const Unit &U);

} // namespace regfix

#endif // REGFIX_PROJECT_ANALYSEFILE_H
