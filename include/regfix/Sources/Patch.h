//===- Patch.h - Edited files, held in memory -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A patch holds edited copies of the user's files in memory.

#ifndef REGFIX_SOURCES_PATCH_H
#define REGFIX_SOURCES_PATCH_H

#include "regfix/Core/Finding.h"
#include "clang/Tooling/Core/Replacement.h"
#include "llvm/ADT/StringMap.h"
#include <map>
#include <mutex>

namespace regfix {

/// The files as they were when a run first read them. Thread-safe.
class Snapshot {
public:
  struct File {
    std::string Text;
    std::string Digest;
  };
  /// Null when \p Path cannot be read.
  const File *get(StringRef Path);
  StringRef text(StringRef Path) {
    const File *F = get(Path);
    return F ? StringRef(F->Text) : StringRef();
  }

  /// Whether the disk now has something else at \p Path.
  bool hasChanged(StringRef Path) {
    return llvm::expectedToOptional(readFile(Path)).value_or("") != text(Path);
  }

private:
  std::mutex Lock;
  llvm::StringMap<std::optional<File>> Files;
};

/// What rounds of edits have made of a snapshot. Nothing here writes to disk.
class Patch {
public:
  struct File {
    StringRef Original;
    std::string Text;
    /// Takes the original to the text.
    clang::tooling::Replacements Changes;
  };

  explicit Patch(Snapshot &Files) : Base(&Files) {}

  /// This patch, then \p Changes, whose offsets refer to its text. Where the
  /// project has a .clang-format, the changed ranges are formatted.
  Expected<Patch> with(const Edits &Changes) const;

  /// The same without the formatting, for text that nobody will read.
  Expected<Patch> withUnformatted(const Edits &Changes) const;

  using ReplacementsByFile =
      std::map<std::string, clang::tooling::Replacements>;
  /// What with() replaces in this patch's text.
  Expected<ReplacementsByFile> replacementsFor(const Edits &Changes) const;

  /// The edit that gives \p Path the content of the file \p Copy.
  Expected<Edit> replacementBy(const std::string &Path, StringRef Copy) const;

  StringRef text(StringRef Path) const;
  /// Where \p Place, in the edited text, came from.
  Location original(Location Place) const;

  const std::map<std::string, File> &files() const { return Files; }
  bool empty() const { return Files.empty(); }
  Snapshot &base() const { return *Base; }

private:
  Expected<Patch> apply(Expected<ReplacementsByFile> ByFile) const;

  Snapshot *Base;
  std::map<std::string, File> Files;
};

/// One way to build the project's files.
struct Variant {
  Patch Sources;
  /// For nvcc, after those of the file's own command.
  Strings ExtraFlags;
};

} // namespace regfix

#endif // REGFIX_SOURCES_PATCH_H
