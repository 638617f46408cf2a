//===- Location.h - Places in source files --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These name places and ranges in files, with no need of a Clang AST.

#ifndef REGFIX_CORE_LOCATION_H
#define REGFIX_CORE_LOCATION_H

#include "regfix/Core/Serialize.h"

namespace regfix {

/// A place in a file. Places read from PTX have no offset.
struct Location {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;
  unsigned Offset = 0;

  explicit operator bool() const { return Line != 0; }
  /// "file.cu:12", for the middle of a message.
  std::string brief() const {
    return format("{0}:{1}", StringRef(File).substr(File.rfind('/') + 1), Line);
  }
  bool onLineOf(const Location &Other) const {
    return Line == Other.Line && File == Other.File;
  }
  bool onLineOfAny(ArrayRef<Location> Others) const {
    return llvm::any_of(Others, [&](const auto &L) { return onLineOf(L); });
  }
  auto operator<=>(const Location &) const = default;
};

/// The bytes [Begin, End) of a file.
struct Span {
  std::string File;
  unsigned Begin = 0;
  unsigned End = 0;

  bool contains(StringRef InFile, unsigned Offset) const {
    return Begin <= Offset && Offset < End && File == InFile;
  }
  auto operator<=>(const Span &) const = default;
};

/// The place of byte \p Offset in \p Text. A byte order mark takes no column.
Location locate(StringRef File, StringRef Text, unsigned Offset);

/// The offset at which \p Line starts.
unsigned lineOffset(StringRef Text, unsigned Line);

} // namespace regfix

#endif // REGFIX_CORE_LOCATION_H
