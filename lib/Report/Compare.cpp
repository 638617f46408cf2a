//===- Compare.cpp - A run beside an earlier report -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Report/Compare.h"
#include "JsonFile.h"
#include "JsonText.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Path.h"
#include <array>

using namespace llvm;

namespace regfix {
namespace {

/// One of the two is null for a kernel that came or went.
struct Pair {
  const KernelTable::Row *Before = nullptr, *After = nullptr;
};

using Cells = std::array<std::string, 6>;

} // namespace

static bool fromJSON(const json::Value &From, Figures &To, json::Path P) {
  json::ObjectMapper O(From, P);
  return O && O.map("frame", To.Frame) && O.map("registers", To.Registers) &&
         O.map("spillStores", To.SpillStores) &&
         O.map("spillLoads", To.SpillLoads);
}

static bool fromJSON(const json::Value &From, KernelTable::Row &To,
                     json::Path P) {
  json::ObjectMapper O(From, P);
  return O && O.map("name", To.Name) && O.map("symbol", To.Symbol) &&
         O.map("arch", To.Arch) && O.map("unit", To.Unit) &&
         O.map("library", To.IsLibrary) && fromJSON(From, To.Cost, P);
}

static bool fromJSON(const json::Value &From, KernelTable &To, json::Path P) {
  json::ObjectMapper O(From, P);
  bool Measured = false, Written = false;
  if (!(O && O.map("measured", Measured) && O.map("written", Written) &&
        O.map("toolkit", To.Toolkit) && O.map("kernels", To.Rows)))
    return false;
  if (!Measured)
    P.report("an unmeasured run has no figures");
  for (auto [Value, Row] :
       zip(*From.getAsObject()->getArray("kernels"), To.Rows))
    if (const json::Value *After = Value.getAsObject()->get("after");
        Written && After && !fromJSON(*After, Row.Cost, P))
      return false;
  return Measured;
}

Expected<KernelTable> readKernelTable(StringRef Path) {
  return readJsonFile<KernelTable>(Path, "report");
}

KernelTable kernelTableOf(const Report &R) {
  KernelTable Result{R.Toolkit};
  for (const KernelOutcome &K : R.Kernels)
    Result.Rows.push_back({utf8(K.Measured.Name), utf8(K.Measured.Id.Symbol),
                           K.Measured.Id.Arch, utf8(K.Measured.Id.File),
                           R.Written && K.After ? *K.After : K.Measured.Cost,
                           K.IsLibrary});
  return Result;
}

/// How many names two paths share at their ends. The reports may come from
/// different checkouts.
static size_t commonTail(StringRef A, StringRef B) {
  using namespace sys::path;
  size_t Count = 0;
  for (auto I = rbegin(A), J = rbegin(B);
       I != rend(A) && J != rend(B) && *I == *J; ++I, ++J)
    ++Count;
  return Count;
}

static bool hasOneArchitecture(const KernelTable &S) {
  return all_equal(map_range(S.Rows, [](auto &Row) { return Row.Arch; }));
}

static std::vector<Pair> pairUp(const KernelTable &Before,
                                const KernelTable &After) {
  bool AcrossArchitectures =
      hasOneArchitecture(Before) && hasOneArchitecture(After);
  StringMap<std::vector<const KernelTable::Row *>> ByName;
  for (const KernelTable::Row &Old : Before.Rows)
    ByName[Old.Name].push_back(&Old);
  std::vector<std::pair<size_t, Pair>> Candidates;
  for (const KernelTable::Row &New : After.Rows)
    for (const KernelTable::Row *Old : ByName[New.Name])
      if (size_t Tail = commonTail(Old->Unit, New.Unit);
          Tail != 0 && (AcrossArchitectures || Old->Arch == New.Arch))
        Candidates.emplace_back(2 * Tail + (Old->Symbol == New.Symbol),
                                Pair{Old, &New});
  stable_sort(Candidates, [](auto &A, auto &B) { return A.first > B.first; });

  std::vector<Pair> Pairs;
  std::set<const KernelTable::Row *> Taken;
  auto Take = [&](Pair P) {
    if (Taken.contains(P.Before) || Taken.contains(P.After))
      return;
    Taken.insert({P.Before, P.After});
    Taken.erase(nullptr);
    if (!(P.After ? P.After : P.Before)->IsLibrary)
      Pairs.push_back(P);
  };
  for (auto [Likeness, P] : Candidates)
    Take(P);
  for (const KernelTable::Row &New : After.Rows)
    Take({nullptr, &New});
  for (const KernelTable::Row &Old : Before.Rows)
    Take({&Old, nullptr});
  return Pairs;
}

static auto figuresOf(const KernelTable::Row &Row) {
  return std::array{Row.Cost.Frame, Row.Cost.spills(), Row.Cost.Registers};
}

static std::string sideBySide(StringRef Old, StringRef New) {
  return Old == New ? New.str() : format("{0} -> {1}", Old, New);
}

static Cells cellsOf(Pair P) {
  const KernelTable::Row &Old = *(P.Before ? P.Before : P.After);
  const KernelTable::Row &New = *(P.After ? P.After : P.Before);
  Cells Line = {New.Name, sys::path::filename(New.Unit).str(),
                sideBySide(Old.Arch, New.Arch)};
  for (size_t I = 0; I < 3; ++I)
    Line[3 + I] = sideBySide(P.Before ? utostr(figuresOf(Old)[I]) : "none",
                             P.After ? utostr(figuresOf(New)[I]) : "none");
  return Line;
}

/// An underscore within a word is no markup, and names are full of those.
static std::string escapeMarkdown(StringRef Text) {
  std::string Escaped;
  for (auto [I, C] : enumerate(Text)) {
    if (StringRef("\\`*<[|~&$").contains(C) ||
        (C == '_' && (I == 0 || !isAlnum(Text[I - 1]))))
      Escaped += '\\';
    Escaped += C;
  }
  return Escaped;
}

static void printMarkdown(ArrayRef<Cells> Table, raw_ostream &Out) {
  for (const Cells &Line : Table) {
    for (const std::string &Cell : Line)
      Out << "| " << escapeMarkdown(Cell) << ' ';
    Out << (&Line == Table.begin() ? "|\n|---|---|---|--:|--:|--:|\n" : "|\n");
  }
}

static void printColumns(ArrayRef<Cells> Table, raw_ostream &Out) {
  std::array<size_t, 6> Widths = {};
  for (const Cells &Line : Table)
    for (auto [Width, Cell] : zip(Widths, Line))
      Width = std::max(Width, Cell.size());
  for (const Cells &Line : Table)
    Out << left_justify(Line[0], Widths[0]) << "  "
        << left_justify(Line[1], Widths[1]) << "  "
        << left_justify(Line[2], Widths[2]) << "  "
        << right_justify(Line[3], Widths[3]) << "  "
        << right_justify(Line[4], Widths[4]) << "  "
        << right_justify(Line[5], Widths[5]) << '\n';
}

void printComparison(const KernelTable &Before, const KernelTable &After,
                     bool AsMarkdown, raw_ostream &Out) {
  std::vector<Cells> Changed, Same;
  for (Pair P : pairUp(Before, After))
    (P.Before && P.After && figuresOf(*P.Before) == figuresOf(*P.After)
         ? Same
         : Changed)
        .push_back(cellsOf(P));
  sort(Changed);
  sort(Same);
  std::vector<Cells> Table = {
      {"kernel", "file", "arch", "frame (B)", "spills (B)", "registers"}};
  append_range(Table, concat<Cells>(Changed, Same));
  (AsMarkdown ? printMarkdown : printColumns)(Table, Out);
  Out << formatv("\n{0} of {1} changed (CUDA {2}).\n", Changed.size(),
                 counted(Table.size() - 1, "kernel build"),
                 sideBySide(Before.Toolkit, After.Toolkit));
}

} // namespace regfix
