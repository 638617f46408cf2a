//===- Compare.cpp - Two runs, kernel by kernel ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Report/Compare.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace regfix {

using TableRow = KernelTable::Row;

/// How many names two paths share at their ends.
static size_t commonTail(StringRef A, StringRef B) {
  using namespace sys::path;
  size_t Count = 0;
  for (auto I = rbegin(A), J = rbegin(B);
       I != rend(A) && J != rend(B) && *I == *J; ++I, ++J)
    ++Count;
  return Count;
}

void alignUnits(KernelTable &Earlier, const KernelTable &Now) {
  StringMap<std::vector<StringRef>> ByName;
  for (StringRef New : Now.Units)
    ByName[sys::path::filename(New)].push_back(New);
  std::vector<std::tuple<size_t, StringRef, StringRef>> Candidates;
  for (StringRef Old : Earlier.Units)
    for (StringRef New : ByName[sys::path::filename(Old)])
      Candidates.emplace_back(commonTail(Old, New), Old, New);
  sort(Candidates, std::greater());
  StringMap<StringRef> Renamed;
  std::set<StringRef> Taken;
  for (auto [Likeness, Old, New] : Candidates)
    if (!Renamed.contains(Old) && Taken.insert(New).second)
      Renamed[Old] = New;
  for (TableRow &Row : Earlier.Rows)
    if (StringRef New = Renamed.lookup(Row.Unit); !New.empty())
      Row.Unit = New;
}

namespace {

/// Pairs kernels in passes, from the surest sign of identity to the weakest.
class Pairing {
public:
  Pairing(const KernelTable &Before, const KernelTable &After)
      : Old(largestFirst(Before)), New(largestFirst(After)), Earlier(Before),
        IsFiltered(After.IsFiltered) {}

  std::vector<KernelPair> run();

private:
  using Rows = std::vector<const TableRow *>;
  static Rows largestFirst(const KernelTable &Table);
  /// Rows with the same key pair up in their order; an empty key pairs none.
  void pairBy(function_ref<std::string(const TableRow &)> KeyOf);
  void pairAll();
  std::string valuesOf(const TableRow &Row) const;

  /// Those that are left.
  Rows Old, New;
  const KernelTable &Earlier;
  bool IsFiltered, IgnoresArch = false;
  std::vector<KernelPair> Pairs;
};

} // namespace

/// Overloads and lambdas share a name. In this order they pair up whatever
/// became of their parameters or their numbers.
Pairing::Rows Pairing::largestFirst(const KernelTable &Table) {
  Rows All;
  append_range(All, make_pointer_range(Table.Rows));
  stable_sort(All, [](const TableRow *A, const TableRow *B) {
    return std::tie(A->Values, A->Slots) > std::tie(B->Values, B->Slots);
  });
  return All;
}

void Pairing::pairBy(function_ref<std::string(const TableRow &)> KeyOf) {
  auto FullKey = [&](const TableRow *Row) {
    std::string Key = KeyOf(*Row);
    return Key.empty() || IgnoresArch ? Key : Key + Row->Arch;
  };
  StringMap<std::vector<const TableRow **>> Waiting;
  for (const TableRow *&Row : reverse(Old))
    if (std::string Key = FullKey(Row); !Key.empty())
      Waiting[Key].push_back(&Row);
  for (const TableRow *&Row : New)
    if (auto Same = Waiting.find(FullKey(Row));
        Same != Waiting.end() && !Same->second.empty()) {
      Pairs.push_back({*std::exchange(*Same->second.back(), nullptr),
                       *std::exchange(Row, nullptr)});
      Same->second.pop_back();
    }
  erase(Old, nullptr);
  erase(New, nullptr);
}

std::string Pairing::valuesOf(const TableRow &Row) const {
  std::string Key;
  for (Figure F : AllFigures)
    if (Earlier.Recorded[F])
      Key += serialize(Row.Values[F].value_or(0));
  return Key;
}

static std::string slotNamesOf(const TableRow &Row) {
  return serialize(to_vector_of<std::string>(make_first_range(Row.Slots)));
}

void Pairing::pairAll() {
  // The number in a lambda's symbol passes to another when one is added.
  auto SymbolOf = [](const TableRow &R) {
    return StringRef(R.Launcher).contains("'lambda") ? "" : R.Symbol;
  };
  pairBy([&](auto &R) {
    return serialize(R.Unit, R.Name, SymbolOf(R), valuesOf(R));
  });
  pairBy([&](auto &R) {
    return SymbolOf(R).empty() ? "" : serialize(R.Unit, R.Symbol);
  });
  pairBy([&](auto &R) { return serialize(R.Unit, R.Name, valuesOf(R)); });
  pairBy([&](auto &R) { return serialize(R.Unit, R.Name); });
  pairBy([&](auto &R) { return serialize(R.Unit, R.Launcher); });

  // The others have been moved or renamed, if it is known that they are gone.
  erase_if(Old, [](const TableRow *R) { return !R->IsCovered; });
  pairBy([&](auto &R) { return serialize(R.Name, valuesOf(R)); });
  // Such a table cannot say that a namesake was there before, without a frame.
  pairBy([&](auto &R) {
    return serialize(R.Name, Earlier.ListsOnlyFrames ? slotNamesOf(R) : "");
  });
  if (IsFiltered && Earlier.ListsOnlyFrames)
    Old.clear();
  pairBy([&](auto &R) {
    return R.usesStack() ? serialize(R.Unit, valuesOf(R), slotNamesOf(R)) : "";
  });
}

std::vector<KernelPair> Pairing::run() {
  pairAll();
  // An architecture may have taken the place of another.
  IgnoresArch = true;
  pairAll();
  for (const TableRow *Row : New) {
    KernelPair &Added = Pairs.emplace_back(KernelPair{std::nullopt, *Row});
    if (Earlier.ListsOnlyFrames)
      Added.Before = {.Unit = Row->Unit,
                      .Name = Row->Name,
                      .Arch = Row->Arch,
                      .Values = {0U, 0U}};
  }
  if (!IsFiltered)
    for (const TableRow *Row : Old)
      Pairs.push_back({*Row, std::nullopt});
  return std::move(Pairs);
}

int64_t KernelPair::loss(Figure F) const {
  std::optional<unsigned> Was = Before ? Before->Values[F] : std::nullopt;
  if (!Before && StackFigures[F])
    Was = 0;
  if (!Was || !After || !After->Values[F])
    return 0;
  int64_t Rise = int64_t{*After->Values[F]} - *Was;
  return F == OccupancyFigure ? -Rise : Rise;
}

bool KernelPair::differs() const {
  return !Before || !After ||
         any_of(AllFigures, [&](Figure F) { return loss(F) != 0; });
}

static FigureSet exceededBy(const KernelPair &P, const Gate &Limits) {
  FigureSet Exceeded;
  for (Figure F : AllFigures) {
    int64_t Was = P.Before ? P.Before->Values[F].value_or(0) : 0;
    auto [Amount, IsPercent] = Limits.Slack[F];
    Exceeded[F] = P.loss(F) > (IsPercent ? Was * Amount / 100 : Amount);
  }
  return Exceeded & Limits.Held;
}

/// Ascending, this puts the worst first: what fails the gate, then what got
/// worse, each by the figure that costs most.
static auto rankOf(const KernelPair &P) {
  std::array<int64_t, AllFigures.size()> Gains = {
      -P.loss(FrameFigure), -P.loss(SpillsFigure), -P.loss(OccupancyFigure),
      -P.loss(RegistersFigure), -P.loss(SharedFigure)};
  const TableRow &Row = P.latest();
  return std::tuple(P.Exceeded.none(), !P.differs(), *min_element(Gains) >= 0,
                    Gains, StringRef(Row.Name), StringRef(Row.Unit),
                    architectureNumber(Row.Arch));
}

KernelComparison compareKernels(const KernelTable &Before,
                                const KernelTable &After, const Gate &Limits) {
  std::vector<KernelPair> Pairs = Pairing(Before, After).run();
  std::vector<std::pair<decltype(rankOf(Pairs[0])), size_t>> Order;
  for (auto [Index, P] : enumerate(Pairs)) {
    P.Exceeded = exceededBy(P, Limits);
    if (!P.latest().IsLibrary)
      Order.emplace_back(rankOf(P), Index);
  }
  sort(Order);
  KernelComparison Result{.ToolkitBefore = Before.Toolkit,
                          .ToolkitAfter = After.Toolkit,
                          .Held = Limits.Held};
  for (size_t Index : make_second_range(Order)) {
    Result.Changed += Pairs[Index].differs();
    Result.Failed += Pairs[Index].Exceeded.any();
    Result.Pairs.push_back(std::move(Pairs[Index]));
  }
  return Result;
}

} // namespace regfix
