//===- Diff.cpp - Accepted fixes as a unified diff ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Report/Formats.h"

using namespace llvm;

namespace regfix {
namespace {

using Lines = std::vector<StringRef>;

/// Old lines [From, To) become the new lines [NewFrom, NewTo).
struct Change {
  size_t From = 0, To = 0, NewFrom = 0, NewTo = 0;
};

} // namespace

constexpr size_t Context = 3;

/// With their line breaks.
static Lines linesOf(StringRef Text) {
  Lines All;
  while (!Text.empty()) {
    All.push_back(Text.take_front(Text.split('\n').first.size() + 1));
    Text = Text.substr(All.back().size());
  }
  return All;
}

/// The edits say where the files differ, so no search is needed.
static std::vector<Change> changesIn(const Patch::File &File, const Lines &Old,
                                     const Lines &New) {
  auto LineAt = [](const Lines &All, StringRef Text, size_t Offset) -> size_t {
    return partition_point(All,
                           [&](StringRef Line) {
                             return Line.ends_with("\n") &&
                                    Line.end() <= Text.begin() + Offset;
                           }) -
           All.begin();
  };
  std::vector<Change> Changes;
  size_t Shift = 0;
  for (const auto &R : File.Changes) {
    size_t Begin = R.getOffset(), Added = R.getReplacementText().size();
    Change C{LineAt(Old, File.Original, Begin),
             std::min(LineAt(Old, File.Original, Begin + R.getLength()) + 1,
                      Old.size()),
             LineAt(New, File.Text, Begin + Shift),
             std::min(LineAt(New, File.Text, Begin + Shift + Added) + 1,
                      New.size())};
    Shift += Added - R.getLength();
    if (Changes.empty() || C.From >= Changes.back().To)
      Changes.push_back(C);
    Changes.back().To = C.To;
    Changes.back().NewTo = C.NewTo;
  }
  for (Change &C : Changes) {
    auto Both = [&] { return C.From < C.To && C.NewFrom < C.NewTo; };
    for (; Both() && Old[C.To - 1] == New[C.NewTo - 1]; --C.NewTo)
      --C.To;
    for (; Both() && Old[C.From] == New[C.NewFrom]; ++C.NewFrom)
      ++C.From;
  }
  erase_if(Changes,
           [](Change C) { return C.From == C.To && C.NewFrom == C.NewTo; });
  return Changes;
}

static void printHunk(ArrayRef<Change> Changes, const Lines &Old,
                      const Lines &New, raw_ostream &Out) {
  auto Print = [&](char Mark, const Lines &All, size_t From, size_t To) {
    for (StringRef Line : ArrayRef(All).slice(From, To - From))
      Out << Mark << Line
          << (Line.ends_with("\n") ? "" : "\n\\ No newline at end of file\n");
  };
  Change First = Changes.front(), Last = Changes.back();
  size_t Lead = std::min(Context, First.From);
  size_t Trail = std::min(Context, Old.size() - Last.To);
  Out << formatv("@@ -{0},{1} +{2},{3} @@\n", First.From - Lead + 1,
                 Last.To - First.From + Lead + Trail, First.NewFrom - Lead + 1,
                 Last.NewTo - First.NewFrom + Lead + Trail);
  size_t At = First.From - Lead;
  for (Change C : Changes) {
    Print(' ', Old, At, C.From);
    Print('-', Old, C.From, C.To);
    Print('+', New, C.NewFrom, C.NewTo);
    At = C.To;
  }
  Print(' ', Old, At, At + Trail);
}

/// As git writes a path with unusual characters.
static std::string quotedPath(const std::string &Path) {
  if (Path.find_first_of("\"\\\t\n") == std::string::npos)
    return Path.find(' ') == std::string::npos ? Path : Path + '\t';
  std::string Quoted;
  raw_string_ostream(Quoted).write_escaped(Path);
  return '"' + Quoted + '"';
}

void printDiff(const Patch &Changes, StringRef Root, raw_ostream &Out) {
  for (const auto &[Path, File] : Changes.files()) {
    Lines Old = linesOf(File.Original), New = linesOf(File.Text);
    std::vector<Change> All = changesIn(File, Old, New);
    if (All.empty())
      continue;
    std::string Name = relativePath(Path, Root);
    Out << "--- " << quotedPath("a/" + Name) << "\n+++ "
        << quotedPath("b/" + Name) << '\n';
    for (ArrayRef<Change> Rest = All; !Rest.empty();) {
      size_t Count = 1;
      while (Count < Rest.size() &&
             Rest[Count].From <= Rest[Count - 1].To + 2 * Context)
        ++Count;
      printHunk(Rest.take_front(Count), Old, New, Out);
      Rest = Rest.drop_front(Count);
    }
  }
}

} // namespace regfix
