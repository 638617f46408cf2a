//===- Support.h - Errors, files and small text helpers -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These are the helpers for errors, files and text that all libraries use.

#ifndef REGFIX_CORE_SUPPORT_H
#define REGFIX_CORE_SUPPORT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Casting.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"
#include <optional>
#include <string>
#include <vector>

namespace regfix {

using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;
using llvm::Twine;

using Strings = std::vector<std::string>;

/// llvm::formatv() into a string. It is an object so that argument-dependent
/// lookup cannot pick llvm::format() in its place.
// NOLINTNEXTLINE(readability-identifier-naming)
inline constexpr auto format = [](const char *Pattern, const auto &...Values) {
  return llvm::formatv(Pattern, Values...).str();
};

template <typename... Args> Error fail(const char *Pattern, Args &&...Values) {
  return llvm::createStringError(
      regfix::format(Pattern, std::forward<Args>(Values)...));
}

Expected<std::string> readFile(const Twine &Path);
/// Replaces a file of our own; writeOutput() is for those that users name.
Error writeFile(const Twine &Path, StringRef Bytes);

/// \p Path made absolute against \p Directory. `..` stays, because what it
/// means depends on symbolic links.
std::string absolutePath(StringRef Directory, StringRef Path);

/// The one name under which a file is known: absolute, links resolved.
std::string realPath(StringRef Path);

bool isUnder(StringRef Path, StringRef Directory);

/// \p Path relative to \p Directory, with `..` where needed.
std::string relativePath(StringRef Path, StringRef Directory);

/// A 128-bit hash of \p Bytes, in hexadecimal.
std::string digest(StringRef Bytes);

inline bool isIdentifierChar(char C) { return llvm::isAlnum(C) || C == '_'; }

/// Whether \p Name stands in \p Text as a whole word.
bool mentions(StringRef Text, StringRef Name);

/// Whether ## can make \p Name of two or more words for which \p IsWord holds.
bool canBePasted(StringRef Name, llvm::function_ref<bool(StringRef)> IsWord);

/// "a 24-byte", "an 8-byte".
std::string sized(unsigned Bytes);

/// "1 file", "2 files".
std::string counted(size_t Count, StringRef Noun);

} // namespace regfix

#endif // REGFIX_CORE_SUPPORT_H
