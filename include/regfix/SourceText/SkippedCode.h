//===- SkippedCode.h - Code that only other builds compile ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A rewrite must also be right in builds with other macros. SkippedCode finds
// the #if branches that this parse left out, and the names that they can use.

#ifndef REGFIX_SOURCETEXT_SKIPPEDCODE_H
#define REGFIX_SOURCETEXT_SKIPPEDCODE_H

#include "regfix/SourceText/PreprocessorLog.h"
#include "regfix/SourceText/Source.h"
#include "llvm/ADT/StringSet.h"

namespace regfix {

using PlaceTest = llvm::function_ref<bool(const Location &)>;

/// The #if branches that this parse did not take, and the headers that they
/// include. `#if 0` is left out, since no build takes it. The use of a macro
/// that stands for other code in another build counts as such a branch.
class SkippedCode {
public:
  struct Region {
    Span Text;
    /// It is the host's or the device's side, which another parse covers.
    bool IsOtherSide = false;
    /// Only the compiler's own macros decide whether it is taken.
    bool IsForOtherCompiler = false;
    /// Those of the macros that it uses too.
    llvm::StringSet<> Words;
  };

  /// It makes the skipped headers known to \p Text, so it has to be built
  /// before that lists the project's files.
  SkippedCode(Source &Text, const PreprocessorLog &Log);

  /// The host never runs the code of \p DeviceOnly functions, so what they have
  /// for its side is dead. With \p HasDevicePass, this is the host's parse and
  /// another one answers for all of their branches.
  void dropHostSideOf(ArrayRef<Span> DeviceOnly, bool HasDevicePass);

  ArrayRef<Region> regions() const { return Regions; }
  /// Those that start in \p Within.
  ArrayRef<Region> regionsIn(const Span &Within) const;
  /// Whether no build that matters to this parse compiles the place.
  bool isDead(const Location &Place) const;

  /// The first region in \p Within that no other parse covers.
  Location firstIn(const Span &Within) const;
  /// Whether another build may have more or less code in \p Within.
  bool variesIn(const Span &Within) const;
  /// The first region that has a goto or a case, or is not whole statements, so
  /// that it may change the paths through the code around it.
  Location divertingIn(const Span &Within) const;
  /// A region, in \p Within if that is given, that can name \p Name: by itself,
  /// through a macro, or by pasting. Spellings that are \p Harmless do not
  /// count.
  Location naming(StringRef Name, const Span *Within = nullptr,
                  PlaceTest Harmless = {}) const;
  /// Whether another build takes another branch in place of that of \p Place.
  bool hasAlternative(const Location &Place) const;
  /// Whether every build that compiles \p User compiles \p Needed too.
  bool isCompiledWith(const Location &Needed, const Location &User) const;
  /// A region, in \p Within if that is given, that may declare \p Name too.
  Location declaring(StringRef Name, const Span *Within) const;
  bool contains(StringRef File, unsigned Offset) const;
  bool isOnCommandLine(StringRef Macro) const { return Given.contains(Macro); }
  /// Whether \p Name is a macro that a build sets: on the command line, or in
  /// place of a definition under an #if.
  bool isSetting(StringRef Name) const;
  /// Whether another build has another definition of the macro \p Name.
  bool redefines(StringRef Name) const;
  /// Whether the macro or alias \p Name is a built-in type in every build.
  bool isAlwaysBuiltin(StringRef Name) const;
  /// Whether the type that \p Type spells is a reference in some build.
  bool mayBeReference(const Span &Type) const;

private:
  void addBranch(const Span &Skipped, const std::set<Location> &Taken);
  void addHeadersOf(Span Includer, const PreprocessorLog &Log,
                    llvm::DenseSet<const FileEntry *> &Read);
  void indexWords();
  ArrayRef<const Region *> regionsWith(StringRef Word) const;
  /// \p Varying has those of the command line.
  void addUsesOfVaryingMacros(llvm::StringSet<> Varying);
  bool isPlain(const Span &Within) const;
  Strings buildConditionsAt(const Location &Place) const;
  Location startOf(const Region &R) const;

  Source &Text;
  /// In the order of their places.
  std::vector<Region> Regions;
  llvm::StringMap<std::vector<const Region *>> ByWord;
  /// By name, the first region that can paste it together; null if none can.
  mutable llvm::StringMap<const Region *> Pasting;
  /// By name, whether a type is a reference in some build.
  mutable llvm::StringMap<bool> References;
  std::vector<Span> Dead;
  llvm::StringSet<> Given;
  /// The directives, by file and offset, of taken branches with alternatives.
  std::set<std::pair<std::string, unsigned>> Alternated;
};

} // namespace regfix

#endif // REGFIX_SOURCETEXT_SKIPPEDCODE_H
