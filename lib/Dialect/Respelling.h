//===- Respelling.h - Punctuation that only nvcc takes --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_LIB_ANALYSIS_RESPELLING_H
#define REGFIX_LIB_ANALYSIS_RESPELLING_H

#include "clang/Lex/Preprocessor.h"

namespace regfix {

/// Has \p PP read `k << <1, 2 >> >()` as a launch, and asm operands with no
/// comma between them as a list. Every offset and line stays as it is.
void respellForClang(clang::Preprocessor &PP);

} // namespace regfix

#endif // REGFIX_LIB_ANALYSIS_RESPELLING_H
