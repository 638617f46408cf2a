//===- FixPicker.h - The fixes that one file can prove --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Inside clang-tidy nothing is rebuilt and only one file is seen. FixPicker
// chooses the fixes that are safe to offer there.

#ifndef REGFIX_LIB_TIDY_FIXPICKER_H
#define REGFIX_LIB_TIDY_FIXPICKER_H

#include "regfix/Core/Finding.h"
#include "regfix/SourceText/Source.h"

namespace regfix {

/// What goes with a warning.
struct Offer {
  Edits Changes;
  /// What the changes do, or why there are none. May be empty.
  std::string Note;
};

/// Chooses among a finding's fixes with no rebuild and no view of other files.
class FixPicker {
public:
  /// With \p AppliedTogether, as in clang-tidy --fix, the offers do not clash
  /// and share their helpers. Otherwise each stands alone, as in an editor.
  FixPicker(ASTContext &Context, Source &Text, unsigned Allowed,
            bool AppliedTogether);

  /// \p Found has to outlive the picker.
  Offer pick(const Finding &Found);

private:
  bool isHeader(StringRef File) const;
  bool editsTemplate(const Edits &Changes);
  std::string objection(const Finding &Found, const Fix &Candidate);

  ASTContext &Context;
  Source &Text;
  unsigned Allowed;
  bool AppliedTogether;
  std::string MainFile;
  std::optional<std::vector<Span>> Templates;
  /// Each with the name of its check.
  std::vector<std::pair<const Fix *, StringRef>> Offered;
  std::set<Edit> Made;
};

} // namespace regfix

#endif // REGFIX_LIB_TIDY_FIXPICKER_H
