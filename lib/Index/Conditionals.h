//===- Conditionals.h - The #if groups of a file --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This file finds the groups from #if to #endif in the text of a file.

#ifndef REGFIX_LIB_INDEX_CONDITIONALS_H
#define REGFIX_LIB_INDEX_CONDITIONALS_H

#include "regfix/SourceText/Source.h"

namespace regfix {

/// From #if to #endif.
struct Conditional {
  Span Whole;
  /// The offsets of the directives that test something.
  std::vector<unsigned> Tests;
};

std::vector<Conditional> conditionalsIn(const std::string &File, Source &Text);

/// Whether the branches of \p C differ only in the warnings that they cause.
bool onlyAffectsWarnings(const Conditional &C, Source &Text);

} // namespace regfix

#endif // REGFIX_LIB_INDEX_CONDITIONALS_H
