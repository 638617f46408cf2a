//===- ComparisonTable.cpp - A comparison for people ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Table.h"
#include "regfix/Report/Formats.h"
#include "regfix/Report/Results.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace regfix {

static std::string sideBySide(StringRef Old, StringRef New) {
  return Old == New ? New.str() : format("{0} -> {1}", Old, New);
}

static std::string cellFor(const KernelPair &P, Figure F) {
  auto TextOf = [&](const std::optional<KernelTable::Row> &Row) {
    return !Row ? "none" : Row->Values[F] ? utostr(*Row->Values[F]) : "?";
  };
  // A baseline records only what it holds.
  return P.Before && P.After && !P.Before->Values[F]
             ? TextOf(P.After)
             : sideBySide(TextOf(P.Before), TextOf(P.After));
}

static std::string whatGrew(const KernelPair &P) {
  constexpr size_t MostSlots = 3;
  Strings Parts;
  for (const SlotGrowth &Growth : grownSlots(P))
    if (Parts.size() < MostSlots && P.loss(FrameFigure) > 0)
      Parts.push_back(
          format("{0}{1} {2} -> {3} B{4}", Growth.isGuess() ? "probably " : "",
                 abridged(Growth.Label), Growth.Before, Growth.After,
                 Growth.Source && Growth.Source->Where
                     ? " (" + Growth.Source->Where.brief() + ")"
                     : ""));
  return join(Parts, ", ");
}

/// A column that would say nothing is left out.
static Table tableOf(ArrayRef<KernelPair> Pairs) {
  constexpr std::array Titles = {"frame (B)", "spills (B)", "registers",
                                 "occupancy (%)", "shared (B)"};
  Table Result{.Rows = std::vector<Strings>(Pairs.size())};
  auto Add = [&](const Table::Column &C, auto CellOf) {
    Result.Columns.push_back(C);
    for (auto [Row, P] : zip(Result.Rows, Pairs))
      Row.push_back(CellOf(P));
  };
  auto AddText = [&](const char *Title, auto TextOf) {
    Add({Title}, [&](const KernelPair &P) {
      return sideBySide(TextOf(P.Before ? *P.Before : *P.After),
                        TextOf(P.latest()));
    });
  };
  AddText("kernel", [](auto &Row) { return abridged(Row.Name); });
  AddText("file", [](auto &Row) { return sys::path::filename(Row.Unit); });
  AddText("arch", [](auto &Row) { return Row.Arch; });
  for (Figure F : AllFigures)
    if (F <= RegistersFigure ||
        any_of(Pairs, [&](const KernelPair &P) { return P.loss(F) != 0; }))
      Add({Titles[F], true}, [&](auto &P) { return cellFor(P, F); });
  if (any_of(Pairs, [](auto &P) { return !whatGrew(P).empty(); }))
    Add({"what grew"}, whatGrew);
  return Result;
}

static std::string comparisonSummary(const KernelComparison &C) {
  bool HasToolkits = !C.ToolkitBefore.empty() && !C.ToolkitAfter.empty();
  return format("{0} of {1} changed{2}.", C.Changed,
                counted(C.Pairs.size(), "kernel build"),
                HasToolkits
                    ? " (CUDA " + sideBySide(C.ToolkitBefore, C.ToolkitAfter) +
                          ")"
                    : "");
}

void printComparison(const KernelComparison &C, raw_ostream &Out) {
  // More would bury the changes.
  constexpr size_t MostUnchanged = 40;
  ArrayRef<KernelPair> Shown = C.Pairs.size() - C.Changed <= MostUnchanged
                                   ? ArrayRef(C.Pairs)
                                   : C.changes();
  if (!Shown.empty()) {
    tableOf(Shown).printText(Out);
    Out << '\n';
  }
  Out << comparisonSummary(C) << '\n';
}

// These keep a comment within the 65,536 characters that GitHub takes.
constexpr size_t MostCommentRows = 50, MostCommentNotes = 10,
                 LongestCommentNote = 400;

static void printNoteList(StringRef Title, ArrayRef<Note> Notes,
                          raw_ostream &Out) {
  Out << Title << "\n\n";
  for (const Note &N : Notes.take_front(MostCommentNotes))
    Out << "- "
        << (N.Where.File.empty()
                ? ""
                : escapeMarkdown(displayLocation(N.Where)) + ": ")
        << escapeMarkdown(StringRef(N.Message).take_front(LongestCommentNote))
        << '\n';
  if (Notes.size() > MostCommentNotes)
    Out << formatv("- and {0} more\n", Notes.size() - MostCommentNotes);
}

void printComment(const Results &All, raw_ostream &Out) {
  const KernelComparison &C = *All.Compared;
  ArrayRef<Note> Unmeasured = All.Main.Failures;
  if (C.Failed != 0)
    Out << formatv("**{0} {1} the gate against {2}.**{3}\n\n",
                   counted(C.Failed, "kernel build"),
                   C.Failed == 1 ? "fails" : "fail", escapeMarkdown(C.Against),
                   C.Failed == C.Changed ? ""
                   : C.Failed == 1       ? " It comes first."
                                         : " They come first.");
  std::vector<Note> Wrong;
  for (const Outcome &O : All.Main.Outcomes)
    if (O.Found.Check == ChangedResultCheck)
      Wrong.push_back({O.Found.Where, O.Found.Message});
  if (!Wrong.empty()) {
    printNoteList("**Results change.**", Wrong, Out);
    Out << '\n';
  }
  if (!Unmeasured.empty()) {
    printNoteList("**Not everything could be measured.**", Unmeasured, Out);
    Out << '\n';
  }
  if (C.Changed != 0) {
    tableOf(C.changes().take_front(MostCommentRows)).printMarkdown(Out);
    Out << '\n';
  }
  if (C.Pairs.empty() && Unmeasured.empty())
    Out << "No kernel changed.";
  else
    Out << escapeMarkdown(comparisonSummary(C));
  if (C.Changed > MostCommentRows)
    Out << formatv(" The table has the worst {0}.", MostCommentRows);
  Out << '\n';
  if (!All.Unchecked.empty())
    printNoteList("\nNot checked:", All.Unchecked, Out);
}

} // namespace regfix
