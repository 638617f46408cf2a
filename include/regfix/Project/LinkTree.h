//===- LinkTree.h - A view of the disk with some folders replaced ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Another state of the sources is built in here, beside all else that it reads.

#ifndef REGFIX_PROJECT_LINKTREE_H
#define REGFIX_PROJECT_LINKTREE_H

#include "regfix/Command/NvccCommand.h"
#include "regfix/Measure/Process.h"

namespace regfix {

/// A scratch folder in which each absolute path leads, through links, to the
/// real file, except below the paths that are cleared. So a relative path that
/// leaves a checkout still works. Nothing here writes through a link.
class LinkTree {
public:
  explicit LinkTree(ScratchDirectory Scratch);

  /// To put in front of an absolute path.
  const std::string &prefix() const { return Scratch.path(); }

  /// Makes the real path \p Folder a folder of this tree, in place of a link to
  /// it. Returns false if it lies behind a link of a checkout.
  bool expand(StringRef Folder);
  /// Leaves nothing at the real path \p Path, so that it can be written anew.
  bool clear(StringRef Path);
  /// Links to the real path \p Path, unless the tree has something there.
  void borrow(StringRef Path);

  /// From now on, relocated() leads into this tree for what is below \p Folder.
  void redirect(std::string Folder) { Redirected.push_back(std::move(Folder)); }
  bool isRedirected(StringRef Path) const;
  /// \p Path in this tree if it leads into a redirected folder, however it is
  /// spelled. It may be in this tree already.
  std::string relocated(StringRef Path) const;
  /// The same for the paths that stand anywhere in \p Text.
  std::string relocatedText(StringRef Text) const;
  NvccCommand relocated(NvccCommand Command) const;

  /// \p Text with the prefix taken off its paths.
  std::string original(StringRef Text) const;
  NvccCommand original(NvccCommand Command) const;

private:
  void fill(StringRef Folder);

  ScratchDirectory Scratch;
  Strings Redirected;
};

} // namespace regfix

#endif // REGFIX_PROJECT_LINKTREE_H
