//===- Parser.h - Runs Clang and the checks on one file -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_LIB_PROJECT_PARSER_H
#define REGFIX_LIB_PROJECT_PARSER_H

#include "regfix/Checks/Checks.h"
#include "regfix/Core/Patch.h"

namespace regfix {

struct Parsed {
  View Result;
  /// Every file that Clang read.
  Strings Inputs;
};

/// Parses with the Clang command \p Arguments, reading \p Sources. Errors in
/// the code end up in the view; this fails only if there is no AST at all.
Expected<Parsed> parseFile(const Strings &Arguments, const Patch &Sources,
                           const CheckSettings &Settings,
                           const BuildTraits &Traits);

} // namespace regfix

#endif // REGFIX_LIB_PROJECT_PARSER_H
