//===- CompilerJudge.cpp - Evaluates patches by nvcc's figures ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CompilerJudge.h"
#include "regfix/Core/Bisect.h"
#include "regfix/Core/Parallel.h"

using namespace llvm;

namespace regfix {
namespace {

/// A build of only some of a file's kernels.
struct Slice {
  /// They make the other kernels return at once. None if that saves too little.
  Edits EarlyReturns;
  double Cost = 1;
};

} // namespace

static Slice sliceFor(const KernelIds &Wanted, const Kernels &All) {
  // Reading the headers takes nvcc as long as this many instructions do.
  constexpr double Overhead = 3000;
  // A build of the whole file may turn out to be the one that confirms.
  constexpr double MostCost = 0.6;

  // Instantiations share their text. A kernel with no known brace is kept too.
  std::set<Location> Kept = {Location()};
  for (const Kernel &K : All)
    if (Wanted.contains(K.Id))
      Kept.insert(K.Opening);
  double Built = Overhead, Whole = Overhead;
  Slice Part;
  for (const Kernel &K : All) {
    double Size = K.Id.Arch == All.front().Id.Arch ? K.Cost.Instructions : 0;
    Whole += Size;
    if (Kept.contains(K.Opening))
      Built += Size;
    else
      Part.EarlyReturns.push_back(
          {K.Opening.File, K.Opening.Offset + 1, 0, INT_MIN, "return;"});
  }
  Part.Cost = Built / Whole;
  return Part.Cost <= MostCost ? Part : Slice();
}

static std::string digestOfEdits(const Edits &Changes) {
  return digest(serialize(coalesce(Changes)));
}

static Trial joined(ArrayRef<Trial> Some, const Edits &Settled) {
  Trial All{Settled};
  for (const Trial &T : Some) {
    append_range(All.Changes, T.Changes);
    All.Kernels.insert(T.Kernels.begin(), T.Kernels.end());
  }
  return All;
}

static Evaluation figuresOf(const KernelIds &Wanted, const Kernels &Before,
                            const Kernels &After) {
  Kernels Own, Rebuilt;
  for (auto [Old, New] : zip(Before, counterparts(Before, After))) {
    if (!Wanted.contains(Old.Id))
      continue;
    Own.push_back(Old);
    if (New)
      Rebuilt.emplace_back(*New).Id = Old.Id;
  }
  return {toString(compare(Own, Rebuilt).takeError()), std::move(Rebuilt)};
}

double CompilerJudge::cost(const Trial &Asked) const {
  return sliceFor(Asked.Kernels, Before).Cost;
}

Edits CompilerJudge::sliced(const Trial &Asked) const {
  Edits All = Asked.Changes;
  append_range(All, sliceFor(Asked.Kernels, Before).EarlyReturns);
  return All;
}

Expected<Kernels> CompilerJudge::build(const Trial &Asked) {
  std::string Key = digestOfEdits(Asked.Changes);
  if (auto Known = Whole.find(Key); Known != Whole.end())
    return Known->second;
  Edits All = sliced(Asked);
  auto After = File.rebuild(All);
  if (After && All.size() == Asked.Changes.size())
    Whole[Key] = *After;
  return After;
}

std::future<void> CompilerJudge::workAhead(const Trial &Now,
                                           const Trial &Next) {
  if (!File.hasSpareCore() || digestOfEdits(sliced(Now)) == BuiltAhead)
    return {};
  if (std::exchange(IsLikelyToWin, false) || Next.Kernels.empty())
    return std::async(std::launch::async,
                      [this, Now] { File.parseAhead(Now.Changes); });
  BuiltAhead = digestOfEdits(sliced(Next));
  return std::async(std::launch::async,
                    [this, Next] { File.buildAhead(sliced(Next)); });
}

/// \p Trials in runs that are worth a build each, on a core each. That is only
/// so in a large file, where each build leaves out most of the code.
static std::vector<ArrayRef<Trial>> splitForCores(ArrayRef<Trial> Trials,
                                                  const Kernels &All) {
  constexpr double MostExtraCost = 1.5;
  auto CostOf = [&](ArrayRef<Trial> Some) {
    return sliceFor(joined(Some, {}).Kernels, All).Cost;
  };
  double Empty = CostOf({}), Total = 0;
  std::vector<ArrayRef<Trial>> Runs;
  for (ArrayRef<Trial> Rest = Trials; !Rest.empty();) {
    size_t Length = 1;
    while (Length < Rest.size() &&
           CostOf(Rest.take_front(Length)) < 2.5 * Empty)
      ++Length;
    Runs.push_back(Rest.take_front(Length));
    Rest = Rest.drop_front(Length);
    if (CostOf(Runs.back()) == 1)
      return {Trials};
    Total += CostOf(Runs.back());
  }
  return Total <= MostExtraCost * CostOf(Trials) ? Runs
                                                 : std::vector(1, Trials);
}

Expected<std::vector<Evaluation>> CompilerJudge::evaluate(const Batch &Asked) {
  std::vector<Evaluation> Answers(Asked.Trials.size());
  auto Build = [&](ArrayRef<Trial> Some) {
    // With the settled edits, the last build is often that of the result.
    bool IsAll = Some.size() == Answers.size();
    Trial Now = joined(Some, IsAll ? Asked.Settled : Edits());
    // Its destructor waits.
    std::future<void> Ahead;
    if (IsAll && !Asked.Likely.empty())
      Ahead = workAhead(Now, joined(Asked.Likely, Asked.Settled));
    Kernels After;
    std::string Problem = toString(build(Now).moveInto(After));
    for (const Trial &T : Some)
      Answers[&T - Asked.Trials.data()] =
          Problem.empty() ? figuresOf(T.Kernels, Before, After)
                          : Evaluation{Problem};
    return Problem.empty() ? Attempt::Passed : Attempt::Failed;
  };
  std::vector<ArrayRef<Trial>> Runs = splitForCores(Asked.Trials, Before);
  // One trial that does not compile must not fail the others.
  forEachIndex(Runs.size(), Runs.size(),
               [&](size_t I) { tryOrBisect(Runs[I], Build); });
  return Answers;
}

} // namespace regfix
