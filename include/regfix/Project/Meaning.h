//===- Meaning.h - Whether edits kept what names mean ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_PROJECT_MEANING_H
#define REGFIX_PROJECT_MEANING_H

#include "regfix/Core/NameTable.h"
#include "regfix/Core/Patch.h"

namespace regfix {

/// A set of fixes, as it was applied to Sources.
struct AppliedFixes {
  const Patch &Sources;
  Patch::ReplacementsByFile Replaced;
  std::set<Location> Intended, Superseded;
};

/// How the parse \p After differs from the parse \p Before beyond what \p Fixes
/// meant to do; empty if it does not. Each name that stayed has to mean the
/// same declaration, each new one what was intended, and each declaration that
/// was not edited has to keep its type. It knows nothing of any check.
std::string changeOfMeaning(const NameTable &Before, const NameTable &After,
                            const AppliedFixes &Fixes);

} // namespace regfix

#endif // REGFIX_PROJECT_MEANING_H
