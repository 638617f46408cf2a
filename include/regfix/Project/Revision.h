//===- Revision.h - The sources at an earlier commit ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This asks Git what changed since a commit, and what the files held then.

#ifndef REGFIX_PROJECT_REVISION_H
#define REGFIX_PROJECT_REVISION_H

#include "regfix/Sources/Patch.h"
#include <set>

namespace regfix {

/// A commit of the Git repository around the current folder.
class Revision {
public:
  /// \p Name is anything that git takes for a commit.
  static Expected<Revision> find(StringRef Name);

  /// Whether the working tree differs from it in one of \p Files, or in a file
  /// that may set their flags.
  bool differsIn(const std::set<std::string> &Files) const;
  bool lacks(const std::string &File) const { return Added.contains(File); }

  /// \p Now with the text that this commit has for each of \p Files, and for
  /// the sources that those include or that are gone.
  Expected<Patch> restore(Snapshot &Now,
                          const std::set<std::string> &Files) const;

  /// As the user gave it.
  std::string Name;

private:
  std::string Commit, Root;
  /// Real paths. A changed submodule is its folder.
  std::set<std::string> Changed, Added;
};

/// Whether `git bisect` is under way in the repository around the current
/// folder.
bool isBisecting();

} // namespace regfix

#endif // REGFIX_PROJECT_REVISION_H
