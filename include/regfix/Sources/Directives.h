//===- Directives.h - The files that directives name ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This lists the file names that the preprocessor directives of a text spell.

#ifndef REGFIX_SOURCES_DIRECTIVES_H
#define REGFIX_SOURCES_DIRECTIVES_H

#include "regfix/Core/Support.h"

namespace regfix {

/// Each "name" or <name> in a directive of \p Text, whatever conditions stand
/// around it. That is more than #include lines: a #define may be what a
/// computed #include names, and __has_include depends on a file too.
Strings quotedInDirectives(StringRef Text);

} // namespace regfix

#endif // REGFIX_SOURCES_DIRECTIVES_H
