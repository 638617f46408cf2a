//===- Revision.h - What Git knows of the sources -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This asks Git for commits, for what changed since one, and for its files.

#ifndef REGFIX_PROJECT_REVISION_H
#define REGFIX_PROJECT_REVISION_H

#include "regfix/Command/Database.h"

namespace regfix {

/// Returns the standard output of git, whose warnings stay out of it.
Expected<std::string> runGit(Strings Arguments, StringRef Directory,
                             Strings Environment = {});

/// How another state of the sources differs from the working tree in one file.
struct FileChange {
  /// Absolute paths in the working tree: the name that it has there, and here.
  /// One is empty where the file is missing.
  std::string There, Here;
  bool IsLink = false, IsSubmodule = false;

  const std::string &path() const { return Here.empty() ? There : Here; }
};

class Repository {
public:
  /// The repository that holds the CUDA files of \p Commands: that of the
  /// current folder, if it does so itself or through a submodule.
  static Expected<Repository> of(const Database &Commands);

  /// \p Name is anything that git takes for a commit.
  Expected<std::string> commit(StringRef Name) const;
  /// The last commit that \p Name and \p Other have in common.
  Expected<std::string> mergeBase(StringRef Name, StringRef Other) const;

  /// The changes to tracked files between \p Commit and the working tree.
  Expected<std::vector<FileChange>> changesSince(StringRef Commit) const;

  /// Writes the files of \p Commit and of its submodules to the same paths
  /// under
  /// \p Prefix. Nothing is written into the repository.
  Error checkOut(StringRef Commit, StringRef Prefix) const;

  /// The outermost files and folders that belong to no commit, because they are
  /// ignored or are repositories of their own; also those in submodules.
  Expected<Strings> unversioned() const;

  std::string Root;
};

/// Whether \p Path is by its name only for people, or for the hosting service.
bool isDocumentation(StringRef Path);

/// Whether `git bisect` is under way in the repository around the current
/// folder.
bool isBisecting();

} // namespace regfix

#endif // REGFIX_PROJECT_REVISION_H
