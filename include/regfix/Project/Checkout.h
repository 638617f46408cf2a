//===- Checkout.h - Another state of the sources, on disk -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// --since and --verify build a commit or a patch as a clean build would: from
// its own files, links and submodules, and with its own flags and generated
// headers.

#ifndef REGFIX_PROJECT_CHECKOUT_H
#define REGFIX_PROJECT_CHECKOUT_H

#include "regfix/Project/LinkTree.h"
#include "regfix/Project/Project.h"
#include "regfix/Project/Revision.h"

namespace regfix {

struct CheckoutOptions {
  /// The real path of the working tree's database, or else the flags after
  /// `--`.
  std::string DatabaseFile;
  Strings NvccFlags;
  /// A shell command that makes the database and the generated files.
  std::string Configure;
};

/// A temporary copy of the project with other sources, and their own commands.
class Checkout {
public:
  /// The sources of \p Commit. Checkouts with one \p Role and repository get
  /// the same path in every run, so that the cache knows their builds.
  static Expected<Checkout> ofCommit(const Repository &Git, StringRef Commit,
                                     StringRef Role, Project &Working,
                                     const CheckoutOptions &Options);
  /// The working tree with the unified diff \p File applied at \p Root, or with
  /// \p Reverse taken back.
  static Expected<Checkout> withPatch(const std::string &File,
                                      const std::string &Root, bool Reverse,
                                      Project &Working,
                                      const CheckoutOptions &Options);

  /// Why the build of \p U, one of its units, may not be what a clean build of
  /// these sources would be; empty if it is.
  std::string whyUncertain(const Unit &U) const;

  /// The path in the working tree of its file \p Path, also after a rename.
  std::string workingName(StringRef Path) const;

  LinkTree Tree;
  std::vector<FileChange> Changes;
  Database Commands;

private:
  Checkout(LinkTree Tree, std::string Root)
      : Tree(std::move(Tree)), Root(std::move(Root)) {}
  static Expected<Checkout> create(const std::string &Root, StringRef Role,
                                   const Project &Working);

  Error complete(Project &Working, const CheckoutOptions &Options,
                 ArrayRef<std::string> Unversioned);
  Expected<bool> configure(Project &Working, const CheckoutOptions &Options);
  void findBuildInputs(const std::set<std::string> &Read,
                       StringRef DatabaseText);
  Expected<Database> relocatedDatabase(const std::string &File,
                                       StringRef Folder);
  Error findCommands(const Database &Working, const CheckoutOptions &Options,
                     bool HasOwnDatabase);
  void restoreMovedFiles();

  std::string Root;
  /// Changed files that no compiler reads, and so may go into a generated file.
  Strings BuildInputs;
  /// One of those that may set flags, while the commands are the working
  /// tree's.
  std::string FlagSource;
  /// What went wrong with CMake, if it was run.
  std::string ConfigureProblem;
};

} // namespace regfix

#endif // REGFIX_PROJECT_CHECKOUT_H
