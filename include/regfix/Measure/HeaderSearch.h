//===- HeaderSearch.h - Which files an #include could find ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A result depends on the files that were read, and on the absence of those
// that would have been found first. This covers the second.

#ifndef REGFIX_MEASURE_HEADERSEARCH_H
#define REGFIX_MEASURE_HEADERSEARCH_H

#include "regfix/Sources/Patch.h"

namespace regfix {

/// Where a compiler has looked for headers, and for which.
struct HeaderSearch {
  std::set<std::string> Folders, Names;
  /// A macro supplies the name in a __has_include, so any header may matter.
  bool IsOpenEnded = false;
};

/// The search that led to \p Inputs, as the compiler spells them, when it was
/// told to look in \p Folders.
HeaderSearch searchBehind(ArrayRef<std::string> Inputs,
                          ArrayRef<std::string> Folders, const Patch &Sources);

/// Whether \p Text has an #include or a __has_include whose name is a macro's.
bool hasComputedInclude(StringRef Text);
/// The same for __has_include alone.
bool hasComputedHasInclude(StringRef Text);

/// Repeats searches on the disk as a run first saw it. Thread-safe.
class HeaderFinder {
public:
  /// Changes when a file with one of the names appears in one of the folders or
  /// leaves it, and when a link there leads to another file.
  std::string stamp(const HeaderSearch &Search);

private:
  const Strings &entriesOf(const std::string &Folder);
  const std::string &targetOf(const std::string &Path);

  std::mutex Lock;
  llvm::StringMap<Strings> Entries;
  llvm::StringMap<std::string> Targets;
};

} // namespace regfix

#endif // REGFIX_MEASURE_HEADERSEARCH_H
