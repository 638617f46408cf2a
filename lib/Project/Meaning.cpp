//===- Meaning.cpp - Whether edits kept what names mean -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Project/Meaning.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace regfix {
namespace {

/// A place in the text before the edits.
struct OldPlace {
  StringRef File;
  unsigned Offset = 0;
  /// It lies in text that was replaced, or that was put in.
  bool IsEdited = false;

  bool operator<(const OldPlace &Other) const {
    return std::tie(File, Offset, IsEdited) <
           std::tie(Other.File, Other.Offset, Other.IsEdited);
  }
};

/// Turns the places of both tables into those of the old text.
class PlaceMap {
public:
  explicit PlaceMap(const Patch::ReplacementsByFile &Replaced) {
    for (const auto &[File, All] : Replaced) {
      unsigned Shift = 0;
      for (const clang::tooling::Replacement &R : All) {
        unsigned Added = R.getReplacementText().size(), Begin = R.getOffset();
        Changes[File].push_back({Begin, Begin + R.getLength(), Begin + Shift,
                                 Begin + Shift + Added});
        Shift += Added - R.getLength();
      }
    }
  }

  OldPlace ofOld(StringRef File, unsigned Offset) const {
    const Change *C = lastFrom(File, &Change::Begin, Offset);
    return {File, Offset, C && Offset < C->End};
  }
  OldPlace ofNew(StringRef File, unsigned Offset) const {
    const Change *C = lastFrom(File, &Change::NewBegin, Offset);
    if (C && Offset < C->NewEnd)
      return {File, C->Begin, true};
    return {File, C ? C->End + (Offset - C->NewEnd) : Offset};
  }
  /// Whether an edit lies in the old bytes from \p Begin to \p End, or at
  /// either end.
  bool touches(StringRef File, unsigned Begin, unsigned End) const {
    const Change *C = lastFrom(File, &Change::Begin, End);
    return Begin != End && C && C->End >= Begin;
  }

private:
  struct Change {
    unsigned Begin, End, NewBegin, NewEnd;
  };
  const Change *lastFrom(StringRef File, unsigned Change::*Start,
                         unsigned Offset) const {
    auto All = Changes.find(File);
    if (All == Changes.end())
      return nullptr;
    auto After = partition_point(
        All->second, [&](const Change &C) { return C.*Start <= Offset; });
    return After == All->second.begin() ? nullptr : &After[-1];
  }

  StringMap<std::vector<Change>> Changes;
};

class Comparer {
public:
  Comparer(const NameTable &Before, const NameTable &After,
           const AppliedFixes &Fixes)
      : Before(Before), After(After), Fixes(Fixes), Places(Fixes.Replaced) {}

  Note changedName() const;
  Note unintendedName() const;
  Note repeatedName() const;
  Note changedType() const;

private:
  using Lookup = NameTable::Lookup;
  using Named = std::pair<OldPlace, StringRef>;

  OldPlace inOld(NameTable::Place P) const {
    return Places.ofOld(Before.Files[P.File], P.Offset);
  }
  OldPlace inNew(NameTable::Place P) const {
    return Places.ofNew(After.Files[P.File], P.Offset);
  }
  Location at(const OldPlace &P) const {
    return locate(P.File, Fixes.Sources.text(P.File), P.Offset);
  }
  std::set<OldPlace> placesOf(const std::set<Location> &All) const {
    std::set<OldPlace> Found;
    for (const Location &L : All)
      Found.insert(Places.ofOld(L.File, L.Offset));
    return Found;
  }

  const NameTable &Before, &After;
  const AppliedFixes &Fixes;
  PlaceMap Places;
};

} // namespace

/// A value that \p Old has and \p New has not. A template may gain or lose
/// instantiations, so only an exchange counts as a change.
template <typename T>
static const T *onlyIn(const std::set<T> &Old, const std::set<T> &New) {
  auto Found =
      find_if(Old, [&](const T &Value) { return !New.contains(Value); });
  return Found == Old.end() ? nullptr : &*Found;
}

Note Comparer::changedName() const {
  // All that a library declares counts as one place, and so does all new text.
  const OldPlace InLibrary, InNewText{.IsEdited = true};
  std::set<OldPlace> Superseded = placesOf(Fixes.Superseded);
  std::map<Named, std::pair<std::set<OldPlace>, std::set<OldPlace>>> Targets;
  for (const NameTable::Binding &B : Before.Bindings) {
    OldPlace Target = B.Kind == Lookup::Library ? InLibrary : inOld(B.Target);
    Targets[{inOld(B.Use), B.Name}].first.insert(
        Target.IsEdited || B.Kind == Lookup::Helper ||
                Superseded.contains(Target)
            ? InNewText
            : Target);
  }
  for (const NameTable::Binding &B : After.Bindings) {
    OldPlace Target = B.Kind == Lookup::Library ? InLibrary : inNew(B.Target);
    Targets[{inNew(B.Use), B.Name}].second.insert(
        Target.IsEdited || B.Kind == Lookup::Helper ? InNewText : Target);
  }
  for (const auto &[Use, Both] : Targets)
    if (!Use.first.IsEdited && onlyIn(Both.first, Both.second) &&
        onlyIn(Both.second, Both.first))
      return {
          at(Use.first),
          regfix::format("'{0}' would mean another declaration", Use.second)};
  return {};
}

Note Comparer::unintendedName() const {
  // A fix may move or repeat the names of what it edits.
  const std::set<OldPlace> Stated = placesOf(Fixes.Intended);
  std::set<OldPlace> Intended = Stated;
  std::vector<Span> EditedDeclarations;
  for (const NameTable::Type &T : Before.Types)
    if (const std::string &File = Before.Files[T.At.File];
        Places.touches(File, T.Begin, T.End))
      EditedDeclarations.push_back({File, T.Begin, T.End});
  StringMap<std::set<OldPlace>> TypesByName;
  for (const NameTable::Binding &B : Before.Bindings) {
    if (B.Kind == Lookup::Library)
      continue;
    OldPlace Use = inOld(B.Use);
    if (B.Kind == Lookup::TypeName)
      TypesByName[B.Name].insert(inOld(B.Target));
    if (Use.IsEdited || any_of(EditedDeclarations, [&](const Span &S) {
          return S.contains(Use.File, Use.Offset);
        }))
      Intended.insert(inOld(B.Target));
  }
  // The type of an argument may lead the call of a helper to a namesake.
  StringSet<> Helpers;
  for (const NameTable::Global &G : After.Globals)
    if (OldPlace At = inNew(G.At); At.IsEdited || Stated.contains(At))
      Helpers.insert(G.Name);
  for (const NameTable::Binding &B : After.Bindings) {
    if (!inNew(B.Use).IsEdited || B.Kind == Lookup::Helper ||
        ((B.Kind == Lookup::Library || B.Kind == Lookup::ByOperand) &&
         !Helpers.contains(B.Name)))
      continue;
    if (B.Kind == Lookup::Library)
      return {
          at(inNew(B.Use)),
          regfix::format(
              "the '{0}' that it writes would mean that of a library", B.Name)};
    OldPlace Target = inNew(B.Target);
    const std::set<OldPlace> &Namesakes = TypesByName[B.Name];
    bool IsOnlyType = Namesakes.size() == 1 && Namesakes.contains(Target);
    if (!Target.IsEdited && !Intended.contains(Target) && !IsOnlyType)
      return {
          at(inNew(B.Use)),
          regfix::format("the '{0}' that it writes would mean the one at {1}",
                         B.Name, at(Target).brief())};
  }
  return {};
}

/// The comparisons above take all new text for one place, so they would miss a
/// new name that finds the declaration of another fix.
Note Comparer::repeatedName() const {
  StringSet<> Known;
  for (const NameTable::Global &G : Before.Globals)
    Known.insert(G.Name);
  StringMap<StringRef> Namespaces;
  for (const NameTable::Global &G : After.Globals)
    if (!Known.contains(G.Name) &&
        Namespaces.try_emplace(G.Name, G.Namespace).first->second !=
            G.Namespace)
      return {at(inNew(G.At)),
              regfix::format("another fix declares '{0}' too", G.Name)};
  return {};
}

Note Comparer::changedType() const {
  std::map<Named, std::pair<std::set<StringRef>, std::set<StringRef>>> Types;
  for (const NameTable::Type &T : Before.Types)
    if (!Places.touches(Before.Files[T.At.File], T.Begin, T.End))
      Types[{inOld(T.At), T.Name}].first.insert(T.Spelling);
  for (const NameTable::Type &T : After.Types)
    Types[{inNew(T.At), T.Name}].second.insert(T.Spelling);
  for (const auto &[At, Both] : Types) {
    const StringRef *Was = onlyIn(Both.first, Both.second),
                    *Is = onlyIn(Both.second, Both.first);
    if (!At.first.IsEdited && Was && Is)
      return {at(At.first),
              regfix::format("'{0}' would change from '{1}' to '{2}'",
                             At.second, *Was, *Is)};
  }
  return {};
}

Location placeBefore(const Location &Edited, const AppliedFixes &Fixes) {
  if (!Edited)
    return {};
  return locate(
      Edited.File, Fixes.Sources.text(Edited.File),
      PlaceMap(Fixes.Replaced).ofNew(Edited.File, Edited.Offset).Offset);
}

Note changeOfMeaning(const NameTable &Before, const NameTable &After,
                     const AppliedFixes &Fixes) {
  Comparer Both(Before, After, Fixes);
  Note Change = Both.changedName();
  if (Change.Message.empty())
    Change = Both.unintendedName();
  if (Change.Message.empty())
    Change = Both.repeatedName();
  return Change.Message.empty() ? Both.changedType() : Change;
}

} // namespace regfix
