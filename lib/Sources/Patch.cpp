//===- Patch.cpp - Edited files, held in memory ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Sources/Patch.h"
#include "clang/Format/Format.h"

using namespace clang;

namespace regfix {

const Snapshot::File *Snapshot::get(StringRef Path) {
  std::scoped_lock Guard(Lock);
  auto [Entry, IsNew] = Files.try_emplace(Path);
  std::optional<File> &Known = Entry->second;
  if (IsNew)
    if (auto Text = llvm::expectedToOptional(readFile(Path)))
      Known = File{*Text, digest(*Text)};
  return Known ? &*Known : nullptr;
}

static Expected<tooling::Replacements>
formatted(StringRef Path, StringRef Text, const tooling::Replacements &Raw) {
  auto Style = clang::format::getStyle(
      "file", Path, "none", Text, nullptr,
      /*AllowUnknownOptions=*/true, [](const llvm::SMDiagnostic &, void *) {});
  if (!Style)
    return Style.takeError();
  if (Style->DisableFormat)
    return Raw;
  // The order of includes can carry meaning, and no fix adds one.
  Style->SortIncludes.Enabled = false;
  return clang::format::formatReplacements(Text, Raw, *Style);
}

/// Lines that go from between blank lines, or from below a brace, take the
/// blank line below them along.
static Edits withoutBlankLitter(const Edits &Changes, const Patch &Sources) {
  Edits All = coalesce(Changes);
  for (auto [I, E] : llvm::enumerate(All)) {
    StringRef Text = Sources.text(E.File), Above = Text.take_front(E.Offset);
    StringRef Below = Text.substr(E.Offset + E.Length).split('\n').first;
    size_t End = E.Offset + E.Length + Below.size() + 1;
    if (!E.Text.empty() || !Above.consume_back("\n") ||
        Text[E.Offset + E.Length - 1] != '\n' || !Below.trim().empty() ||
        End > Text.size() ||
        (I + 1 < All.size() && All[I + 1].File == E.File &&
         All[I + 1].Offset < End))
      continue;
    Above = Above.substr(Above.rfind('\n') + 1).trim();
    if (Above.empty() || Above.ends_with("{"))
      E.Length += Below.size() + 1;
  }
  return All;
}

static Expected<Patch::ReplacementsByFile> byFile(const Edits &Changes) {
  Patch::ReplacementsByFile ByFile;
  for (const Edit &E : coalesce(Changes))
    if (Error Conflict =
            ByFile[E.File].add({E.File, E.Offset, E.Length, E.Text}))
      return Conflict;
  return ByFile;
}

Expected<Patch::ReplacementsByFile>
Patch::replacementsFor(const Edits &Changes) const {
  auto ByFile = byFile(withoutBlankLitter(Changes, *this));
  if (ByFile)
    for (auto &[Path, Raw] : *ByFile)
      if (Error E = formatted(Path, text(Path), Raw).moveInto(Raw))
        return E;
  return ByFile;
}

Expected<Patch> Patch::with(const Edits &Changes) const {
  return apply(replacementsFor(Changes));
}

Expected<Patch> Patch::withUnformatted(const Edits &Changes) const {
  return apply(byFile(Changes));
}

Expected<Patch> Patch::apply(Expected<ReplacementsByFile> ByFile) const {
  if (!ByFile)
    return ByFile.takeError();
  Patch Result = *this;
  for (const auto &[Path, Next] : *ByFile) {
    auto Text = tooling::applyAllReplacements(text(Path), Next);
    if (!Text)
      return Text.takeError();
    File &Edited = Result.Files[Path];
    Edited.Original = Base->text(Path);
    Edited.Text = std::move(*Text);
    Edited.Changes = Edited.Changes.merge(Next);
  }
  return Result;
}

Expected<Edit> Patch::replacementBy(const std::string &Path,
                                    StringRef Copy) const {
  Edit Whole{.File = Path, .Length = unsigned(text(Path).size())};
  if (Error E = readFile(Copy).moveInto(Whole.Text))
    return E;
  return Whole;
}

StringRef Patch::text(StringRef Path) const {
  auto Edited = Files.find(Path.str());
  return Edited == Files.end() ? Base->text(Path) : Edited->second.Text;
}

Location Patch::original(Location Place) const {
  auto Edited = Files.find(Place.File);
  if (Edited == Files.end() || !Place)
    return Place;
  int64_t Offset = Place.Offset;
  if (Offset == 0)
    Offset = lineOffset(Edited->second.Text, Place.Line);
  for (const tooling::Replacement &R : Edited->second.Changes) {
    int64_t Start = R.getOffset();
    int64_t Inserted = static_cast<int64_t>(R.getReplacementText().size());
    if (Offset < Start + Inserted) {
      Offset = std::min(Offset, Start);
      break;
    }
    Offset += R.getLength() - Inserted;
  }
  return locate(Place.File, Edited->second.Original, Offset);
}

} // namespace regfix
