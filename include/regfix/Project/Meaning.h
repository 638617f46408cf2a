//===- Meaning.h - Whether edits kept what names mean ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This checks that each name in an edited file still means what it did.

#ifndef REGFIX_PROJECT_MEANING_H
#define REGFIX_PROJECT_MEANING_H

#include "regfix/Sources/Patch.h"
#include "regfix/View/NameTable.h"

namespace regfix {

/// A set of fixes, as it was applied to Sources.
struct AppliedFixes {
  const Patch &Sources;
  Patch::ReplacementsByFile Replaced;
  std::set<Location> Intended, Superseded;
};

/// Where \p Edited, in the text with \p Fixes, lies in the text without them.
Location placeBefore(const Location &Edited, const AppliedFixes &Fixes);

/// How the parse \p After differs from the parse \p Before beyond what \p Fixes
/// meant to do; no message if it does not. Each name that stayed has to mean
/// the same declaration, each new one what was intended, and each declaration
/// that was not edited has to keep its type. It knows nothing of any check.
Note changeOfMeaning(const NameTable &Before, const NameTable &After,
                     const AppliedFixes &Fixes);

} // namespace regfix

#endif // REGFIX_PROJECT_MEANING_H
