//===- PtxParser.h - Reads PTX text ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This reads the functions of a PTX file, with their stack objects and lines.

#ifndef REGFIX_FRAME_PTXPARSER_H
#define REGFIX_FRAME_PTXPARSER_H

#include "regfix/Frame/PtxFunction.h"

namespace regfix {

/// The file name at the start of \p Text, up to its closing quote, as PTX and
/// the preprocessor's line markers write it.
std::string unescapeFileName(StringRef Text);

/// The functions that \p Text defines. \p MapPath turns the names in .file
/// directives into the paths to report.
std::vector<PtxFunction>
parsePtx(StringRef Text, llvm::function_ref<std::string(StringRef)> MapPath);

} // namespace regfix

#endif // REGFIX_FRAME_PTXPARSER_H
