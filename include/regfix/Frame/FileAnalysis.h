//===- FileAnalysis.h - The kernels and findings of a file ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This holds what one file's parse and build found, before any fix is tried.

#ifndef REGFIX_FRAME_FILEANALYSIS_H
#define REGFIX_FRAME_FILEANALYSIS_H

#include "regfix/Core/Finding.h"
#include "regfix/Core/Kernel.h"

namespace regfix {

/// What the parser and the compiler say of one file.
struct FileAnalysis {
  /// With the names of their slots.
  Kernels Measured;
  std::vector<Finding> Findings;
  std::vector<Note> Remarks;
};

} // namespace regfix

#endif // REGFIX_FRAME_FILEANALYSIS_H
