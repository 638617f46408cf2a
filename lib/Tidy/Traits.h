//===- Traits.h - What a parse says of the build --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_LIB_TIDY_TRAITS_H
#define REGFIX_LIB_TIDY_TRAITS_H

#include "regfix/View/View.h"
#include "clang/Lex/Preprocessor.h"

namespace regfix {

/// From the macros of a translated command or, for a plain Clang command, from
/// those of Clang and the toolkit's headers. Call it after the parse.
BuildTraits traitsOf(clang::Preprocessor &PP);

} // namespace regfix

#endif // REGFIX_LIB_TIDY_TRAITS_H
