//===- RebuildableFile.h - What selection asks of a file ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Selection reaches the parser and the compiler only through this interface.

#ifndef REGFIX_SELECT_REBUILDABLEFILE_H
#define REGFIX_SELECT_REBUILDABLEFILE_H

#include "regfix/Select/Budget.h"

namespace regfix {

/// One entry of the compile database, in one round. The parser and the compiler
/// are behind this class, so a table of figures can stand in for both.
class RebuildableFile {
public:
  virtual ~RebuildableFile() = default;

  virtual const std::string &path() const = 0;
  /// As Trial::Unit.
  virtual size_t index() const { return 0; }
  /// Whether it reads a file that \p Changes edit.
  virtual bool reads(const Edits &Changes) const = 0;

  /// Whether they can also alter its code.
  virtual bool isReachedBy(const Edits &Changes) { return reads(Changes); }
  /// Whether work that may prove needless would take no core from other files.
  virtual bool hasSpareCore() const { return false; }
  /// Fills the cache with what refusalOfResult() will need for \p Changes.
  virtual void parseAhead(const Edits &Changes) {}
  /// The same for rebuild(). A build that fails here does not fail the file.
  virtual void buildAhead(const Edits &Changes) {}
  /// What a search has stored under \p Key, also in an earlier run.
  virtual std::optional<std::string> recall(StringRef Key) {
    return std::nullopt;
  }
  virtual void remember(StringRef Key, const std::string &Bytes) {}
  /// Its kernels with \p Changes on top of the round's text.
  virtual Expected<Kernels> rebuild(const Edits &Changes) = 0;
  /// What its whole command, host side included, newly complains of with
  /// \p Changes; nothing if it builds.
  virtual std::string complaintsAbout(const Edits &Changes) { return ""; }
  /// May be called once a rebuild has succeeded.
  virtual Budget budget() const = 0;

  /// Why this file must not make \p Change, to judge by itself alone; empty if
  /// it may.
  virtual std::string refusalOf(const Fix &Change) = 0;
  /// The same, to judge by the other files. That takes longer, so it is asked
  /// only of fixes that won.
  virtual std::string refusalByOthers(const Fix &Change) = 0;
  /// How this file would no longer parse, or mean something else, with all of
  /// \p Changes; no message if it would not. It has to link to the other files
  /// with their edits \p Elsewhere.
  virtual Note refusalOfResult(ArrayRef<const Fix *> Changes,
                               const Edits &Elsewhere) = 0;
};

} // namespace regfix

#endif // REGFIX_SELECT_REBUILDABLEFILE_H
