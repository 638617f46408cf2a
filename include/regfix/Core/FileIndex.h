//===- FileIndex.h - What one file does with each symbol ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_CORE_FILEINDEX_H
#define REGFIX_CORE_FILEINDEX_H

#include "regfix/Core/Location.h"

namespace regfix {

/// One place where a file names, calls or launches a function or a global.
struct SymbolUse {
  static constexpr unsigned Unknown = ~0U;

  std::string Usr;
  Location Where;
  bool IsLaunch = false;
  /// Of a launch, at most.
  unsigned Threads = Unknown, SharedBytes = Unknown;
  /// It is the file's only use, and a call that main() makes at most once.
  bool IsOnceInMain = false;
  /// It is a call whose one argument is 0 in every build.
  bool PassesZero = false;

  auto operator<=>(const SymbolUse &) const = default;
  REGFIX_FIELDS(Usr, Where, IsLaunch, Threads, SharedBytes, IsOnceInMain,
                PassesZero)
};

/// One configuration of one file, with its own template instantiations. These
/// count as their template. Functions of C libraries go by their name.
struct FileIndex {
  std::set<SymbolUse> Uses;
  std::set<std::string> Defined;
  /// The words of code that was skipped or could not be parsed, and whether a
  /// macro there pastes words together.
  std::set<std::string> UnseenWords;
  bool PastesUnseenWords = false;
  bool DefinesMain = false;

  REGFIX_FIELDS(Uses, Defined, UnseenWords, PastesUnseenWords, DefinesMain)
};

/// The uses of a symbol that a proof can do without seeing.
struct HarmlessUses {
  /// Launches within these limits; none if Threads is 0.
  unsigned Threads = 0, SharedBytes = 0;
  /// Uses that are no launch, and launches of an unknown block size.
  bool Unknown = false;
  bool OnceInMain = false, PassingZero = false;

  bool include(const SymbolUse &Use) const;
  auto operator<=>(const HarmlessUses &) const = default;
  REGFIX_FIELDS(Threads, SharedBytes, Unknown, OnceInMain, PassingZero)
};

/// A symbol of which a proof has to know every use.
struct ClosedSymbol {
  std::string Usr;
  /// The word that a use has to spell; for an operator, its class.
  std::string Name;
  /// The file that defines it; empty for a library's function.
  std::string File;
  /// Whether a file can reach it without including that one.
  bool Linkable = false;
  HarmlessUses Harmless;

  auto operator<=>(const ClosedSymbol &) const = default;
  REGFIX_FIELDS(Usr, Name, File, Linkable, Harmless)
};

/// Whether ## can make \p Name of two or more words for which \p IsWord holds.
bool canBePasted(StringRef Name, llvm::function_ref<bool(StringRef)> IsWord);

} // namespace regfix

#endif // REGFIX_CORE_FILEINDEX_H
